"""The base class of reports, each of which gives its title and its tables for a period.

The screen, the command, xlsx, CSV, PDF and JSON are all made from that one class.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, ClassVar, Literal

from mjcalc.desk.core.state import DeskState
from mjcalc.documents.figures import Cell, Count, long_day, period_name
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.i18n import _
from mjcalc.ledger.people import people
from mjcalc.shop.calendar import Period

BOOKS: "dict[str, type[Report]]" = {}
"""The reports that the command `book` and the window's menu offer, by name."""


class Report:
    name: ClassVar[str]
    """The report's name in the command and in the names of its files."""
    title: ClassVar[str]
    place: ClassVar[int | None] = 100
    """The report's position in the menu, or None if it has a command of its own."""
    is_of_last_day: ClassVar[bool] = False
    """Whether the report shows balances at the period's end, and so reads all that came later."""
    is_by_staff: ClassVar[bool] = False
    """Whether the report can be narrowed to one member of staff."""
    lists_customers: ClassVar[bool] = False
    """Whether saving the report counts as an export of customers."""
    rows_open: ClassVar[Literal["person", "record"]] = "person"
    """What a row's link leads to on the screen."""

    def __init_subclass__(cls) -> None:
        if cls.place is not None:
            BOOKS[cls.name] = cls

    def __init__(self, state: DeskState, period: Period, staff: int | None = None) -> None:
        self.state, self.ledger, self.shop = state, state.ledger, state.shop
        self.period, self.staff = period, staff if self.is_by_staff else None
        self.last_day = period.until(state.today()).last

    def blocks(self) -> Sequence[Block]:
        """Returns the report's tables, with any notes between them."""
        raise NotImplementedError

    def sums(self) -> dict[str, int]:
        """Returns the figures that the report's JSON gives beside the tables."""
        return {}

    def name_of(self, person: int | None) -> str:
        return people.name_of(self.ledger, person)

    def subtitle(self) -> str:
        """Returns the line under the title, which says what the report covers."""
        dates = period_name(self.period.first, self.period.last)
        if self.is_of_last_day:
            is_past = self.last_day < self.state.today()
            words = _("At the end of {day}") if is_past else _("As of {day}")
            dates = words.format(day=long_day(self.last_day))
        return f"{dates}　{self.name_of(self.staff)}" if self.staff else dates

    def file_name(self) -> str:
        days = [self.last_day] if self.is_of_last_day else [self.period.first, self.period.last]
        return "-".join(map(str, filter(None, [self.name, *days, self.staff])))

    def document(self) -> Document:
        with self.ledger.snapshot():
            blocks = [Text(self.subtitle(), centred=True), *self.blocks()]
        return Document(
            _(self.title), self.shop.name, blocks, self.file_name(), self.lists_customers
        )

    def as_json(self) -> dict[str, Any]:
        with self.ledger.snapshot():
            tables, sums = list(map(_table_json, self.document().grids)), self.sums()
        return {
            "from": str(self.period.first),
            "to": str(self.period.last),
            **sums,
            "tables": tables,
        }


def books_in_order() -> list[type[Report]]:
    return sorted(BOOKS.values(), key=lambda report: report.place or 0)


def _cell_json(cell: Cell) -> object:
    if isinstance(cell, Count):
        return cell.exact
    return cell.isoformat() if isinstance(cell, date) else cell or None


def _table_json(grid: Grid) -> dict[str, object]:
    *rows, total = ([*map(_cell_json, row)] for row in (*grid.rows, grid.total))
    return {"title": grid.title, "heads": grid.heads, "rows": rows, "total": total}
