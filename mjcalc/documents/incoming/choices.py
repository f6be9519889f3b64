"""What a person can say about a file, in place of what would be guessed."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from mjcalc.game.record import YEARS
from mjcalc.i18n import N_
from mjcalc.validation import Model

Encoding = Literal["utf-8", "cp932"]
DateOrder = Literal["month-first", "day-first", "year-first"]
LAST_HEADING_ROW = 50
SKIP = "skip"

CUSTOMER_MEANINGS = {
    "name": N_("Name"),
    "family-name": N_("Family name"),
    "given-name": N_("Given name"),
    "reading": N_("Reading"),
    "family-reading": N_("Family name's reading"),
    "given-reading": N_("Given name's reading"),
    "number": N_("Member number"),
    "nickname": N_("Nickname"),
    "phone": N_("Telephone"),
    "born": N_("Date of birth"),
    "price-class": N_("Price class"),
    "barred": N_("Barred"),
    "tickets": N_("Tickets held"),
    "note": N_("Note"),
    SKIP: N_("Not used"),
}
RESULT_MEANINGS = {
    "date": N_("Date"),
    "player": N_("This player's figure"),
    "name": N_("Name"),
    "figure": N_("Score or points"),
    "round": N_("Game of the day"),
    "id": N_("Game's id"),
    "table": N_("Table"),
    "time": N_("Time"),
    "pot": N_("Pot"),
    "place": N_("Place"),
    SKIP: N_("Not used"),
}


class Choices(Model):
    encoding: Encoding = "utf-8"
    sheets: tuple[str, ...] | None = None
    heading_row: Annotated[int, Field(ge=0, le=LAST_HEADING_ROW)] | None = None
    """The row's number, or 0 for a file without headings."""
    columns: dict[str, str] = Field(default_factory=dict)
    """Meanings by a column's heading, or by @ and its letter."""
    date_order: DateOrder | None = None
    skip_bad_rows: bool = False
    day: Annotated[date, Field(ge=date(YEARS[0], 1, 1), le=date(YEARS[-1], 1, 1))] | None = None
    """The date of all results, in a file that has none."""
    profile: str = ""
    stakes_left: bool = False
    """Whether scores that are short by whole thousands left that many stakes on the table."""
    names: dict[str, str] = Field(default_factory=dict)
    """For names in the results, the uid of the customer meant, or empty for a new customer."""
