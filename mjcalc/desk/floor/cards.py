"""What each table's card on the floor says: its state, its seats and its one main step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mjcalc.desk.floor.marks import (
    Known,
    Mark,
    call_marks,
    caution_marks,
    due_marks,
    perk_marks,
    standing_marks,
)
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.onward import onward
from mjcalc.desk.floor.table_words import stage_name, table_flag, table_state
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.documents.figures import Money, clock_time, duration
from mjcalc.i18n import _
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play.games import StoredGame

State = Literal["free", "playing", "between", "private"]
Step = Literal["seat", "enter", "enter-late", "start", "onward", "bill", "short"]


class SeatLine(NamedTuple):
    person: Person
    marks: tuple[Mark, ...]
    corner: str = ""


class Card(NamedTuple):
    name: str
    state: State
    about: str
    """The rules or the plan."""
    state_words: str
    seats: tuple[SeatLine | None, ...]
    step: Step
    step_words: str
    notes: tuple[Mark, ...] = ()
    bill: int | None = None
    """What a private table would pay now."""
    late: int | None = None
    """The table's earliest game that still waits for its result."""


@dataclass(frozen=True)
class Cards:
    floor: Floor
    known: Mapping[int, Known]
    dues: Mapping[int, int]
    awaiting: Sequence[StoredGame]
    """The open games that are at no table."""
    by_hands: bool
    """Whether the shop enters its games hand by hand."""

    def of(self, status: TableStatus) -> Card:
        card = self._private(status) if status.table.rental else self._open_to_all(status)
        late = next((game for game in self.awaiting if self._table_of(game) == status.name), None)
        if late is None:
            return card
        note = (
            _("No. {number} is being corrected")
            if late.outcomes
            else _("No. {number} has no scores yet")
        )
        return card._replace(
            step="enter-late",
            step_words=_("Enter No. {number}").format(number=late.number),
            notes=(Mark(note.format(number=late.number), "notice"), *card.notes),
            late=late.id,
        )

    def _table_of(self, game: StoredGame) -> str:
        """Returns the table that shows a waiting game: its own, or the first if that is gone."""
        names = [status.name for status in self.floor.statuses]
        return game.table if game.table in names else names[0]

    def _reserved(self, table: str) -> list[Mark]:
        return [Mark(words) for words in [self.floor.reserved_words(table)] if words]

    def _private(self, status: TableStatus) -> Card:
        rental, renter = status.table.rental, status.renter
        assert rental and renter
        price, other = rental.price(self.floor.now).yen, self.dues.get(renter.id, 0)
        notes = self._reserved(status.name)
        if status.pack_ending is not None:
            notes.insert(0, Mark(table_flag(status), "notice"))
        if other:
            parts = _("Table {price} + other {other}").format(
                price=Money(price), other=Money(other)
            )
            notes.append(Mark(parts))
        since = _("from {time}").format(time=clock_time(rental.since))
        return Card(
            status.name,
            "private",
            " ".join(dict.fromkeys([_("Private"), rental.plan.name])),
            duration(status.minutes),
            (SeatLine(renter, (), since),),
            "bill",
            _("To the till"),
            tuple(notes),
            price + other,
        )

    def _open_to_all(self, status: TableStatus) -> Card:
        name, notes = status.name, tuple(self._reserved(status.name))
        if status.table.is_free:
            return Card(name, "free", "", _("Free"), (None,), "seat", _("Free play"), notes)
        rules = status.profile.title if status.profile else ""
        if status.belonging:
            rules = _("Tournament") if status.tournament else _("League")
        seats = tuple(self._seat(status, visit) if visit else None for visit in status.players)
        if game := status.game if status.is_playing else None:
            stage = stage_name("last") if status.stage == "last" else ""
            state = table_state(status) if game.is_over else stage or table_state(status)
            short = (Mark(table_flag(status), "notice"),) if status.vacant else ()
            words = f"{state} {duration(status.minutes)}"
            return Card(
                name,
                "playing",
                rules,
                words,
                seats,
                "enter",
                self._entering(game),
                (*short, *notes),
            )
        state = table_flag(status) if status.vacant else table_state(status)
        return Card(name, "between", rules, state, seats, *self._between(status), notes)

    def _entering(self, game: StoredGame) -> str:
        if game.is_over:
            return _("Settle")
        return _("Enter a hand") if game.has_hands or self.by_hands else _("Enter the result")

    def _between(self, status: TableStatus) -> tuple[Step, str]:
        next_step = onward(status, self.dues, is_reserved=False)
        if next_step.leavers or next_step.tournament:
            return "onward", next_step.words
        return "start" if all(status.players) else "short", _("Start the game")

    def _seat(self, status: TableStatus, visit: Visit) -> SeatLine:
        person, known = visit.person, self.known.get(visit.id, Known())
        stand_in = status.stand_ins.get(visit.id)
        seats = status.game.seats if status.game and status.is_playing else ()
        perk = next((seat.perk for seat in seats if seat.payer == visit.id), None)
        marks = (
            *call_marks(status.table.call_of(visit.id)),
            *due_marks(self.dues.get(person.id, 0)),
            *caution_marks(status.is_between_games and person.id in self.floor.lobby.marked),
            *([Mark(f"{_('Stand-in')} {stand_in.shown}", short=_("Stand-in"))] if stand_in else []),
            *perk_marks(perk, known),
            *standing_marks(person, known),
        )
        games = _("{count} games").format(count=known.form.games) if known.form.games else ""
        return SeatLine(person, marks, games)
