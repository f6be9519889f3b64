"""Refusals: errors that are worded for people, name their cause and leave nothing changed."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from mjcalc.i18n import _


class Refusal(Exception):
    """An error for people: a translatable message, its values, and where the fault lies.

    A value named `seat` is shown as that player's name wherever names are known.
    """

    code = "refused"

    def __init__(self, template: str, /, **details: object) -> None:
        super().__init__(template)
        self.template = template
        self.details = details
        self.places: list[str] = []
        self.event: int | None = None
        self.field: str | None = None

    def within(self, place: str) -> Self:
        self.places.insert(0, place)
        return self

    def at_event(self, index: int) -> Self:
        self.event = index
        return self

    def at_field(self, key: str) -> Self:
        self.field = key
        return self

    def naming(self, names: Sequence[str]) -> Self:
        """Replaces the seat number with the player's name, for callers that lack the names."""
        if isinstance(seat := self.details.get("seat"), int) and seat < len(names):
            self.details["seat"] = names[seat]
        return self

    def cause(self, names: Sequence[str] = ()) -> str:
        details = dict(self.details)
        if isinstance(seat := details.get("seat"), int):
            known = seat < len(names)
            details["seat"] = names[seat] if known else _("seat {number}").format(number=seat)
        return _(self.template).format(**details)

    def __str__(self) -> str:
        event = [] if self.event is None else [f"events[{self.event}]"]
        inside = ".".join([*event, *filter(None, [self.field])])
        return ": ".join(filter(None, [*self.places, inside, self.cause()]))


class StorageRefusal(Refusal):
    """The ledger's file could not be read or written."""


class LedgerGone(StorageRefusal):
    """The open ledger is no longer at its path."""


class PinNeeded(Refusal):
    """The action can be repeated with the manager's PIN."""

    code = "pin"
    about = ""
    """The step that the manager is asked to allow, in words."""


class CodeNeeded(PinNeeded):
    """The action can be repeated with the clerk's own code."""


class WrongPin(PinNeeded):
    """A wrong guess at the PIN or its recovery code, which the desk counts and lists."""


class WrongCode(CodeNeeded):
    """A wrong clerk's code. It counts as a wrong PIN, since the PIN is taken in its place."""


class TooManyTries(Refusal):
    """Guesses are refused for a while, right or wrong."""


class Stale(Refusal):
    """The game has changed since the sender saw it."""

    code = "stale"


class Unconfirmed(Refusal):
    """A warning. The action goes through if it is sent again as confirmed."""

    code = "confirm"


class Cautioned(Unconfirmed):
    """A warning about a customer, which other customers should not read."""


class DayNotOpened(Refusal):
    """The day's clerk and float are not stated yet. The window asks for them, then retries."""


class BadRow(NamedTuple):
    """A row of a spreadsheet that cannot be taken, and why."""

    sheet: str
    """The sheet's name, or empty if only one sheet is read."""
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.sheet} {_('line {number}').format(number=self.line)}: {self.cause}".strip()


def refusal_of_rows(rows: Sequence[BadRow]) -> Refusal:
    listed = "\n".join(map(str, rows))
    return Refusal("Rows that cannot be taken: {count}.\n{rows}", count=len(rows), rows=listed)
