"""How each seat of a settlement will pay, while the clerk is still choosing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.marks import Mark, call_marks, due_marks
from mjcalc.desk.floor.onward import Onward, onward
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.games.perks import prospects_after
from mjcalc.game.replay import Game
from mjcalc.i18n import _
from mjcalc.ledger.floor.seating import Call
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.results import GameResult
from mjcalc.shop.tenders import CASH, Way
from mjcalc.till.fees import Seat


@dataclass(frozen=True)
class Payer:
    """What one seat pays at its table, and how."""

    visit: int
    person: Person
    due: int
    """This game's charges that are to be collected now."""
    next_fee: int
    """The next game's fee, if that follows at once and the shop collects beforehand."""
    way: Way
    caption: str
    marks: tuple[Mark, ...]
    may_be_free: bool
    given: int | None
    """The note that they hand over, if the clerk has asked for its change."""

    @property
    def yen(self) -> int:
        return self.due + self.next_fee

    @property
    def change(self) -> int:
        return max(0, (self.given or 0) - self.yen) if self.way == CASH else 0


@dataclass(frozen=True)
class Paying:
    payers: tuple[Payer, ...]
    """One for each seat, in seat order."""
    onward: Onward | None
    """What follows the settlement, or None for a game that no table waits for."""

    def totals(self, with_next: bool = True) -> dict[Way, int]:
        sums: Counter[Way] = Counter()
        for payer in self.payers:
            sums[payer.way] += payer.yen if with_next else payer.due
        return dict(+sums)


def first_way(usual: Way, call: Call | None, other_due: int) -> Way:
    """Returns the way that a seat starts from. A leaver with a bill pays it all at the till."""
    return None if call == "last" and other_due > 0 else usual


class PayingDraft:
    """The clerk's choices, by the visit that pays."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.ways: dict[int, Way] = {}
        self.free: set[int] = set()
        self.given: dict[int, int] = {}
        self._prospects_at: tuple[object, dict[int, list[str]]] = None, {}

    def way_of(self, visit: int) -> Way:
        return self.ways[visit] if visit in self.ways else self._desk.visitors.way_of(visit)

    def free_seats(self, paying: Paying) -> tuple[int, ...]:
        payers = enumerate(paying.payers)
        return tuple(seat for seat, own in payers if own.may_be_free and own.visit in self.free)

    def paying(self, stored: StoredGame, game: Game) -> Paying:
        """Works out what each seat pays if the game is settled as `game`, or plays on if it is."""
        desk, is_open = self._desk, stored.status == "open"
        result = desk.games.charged(stored, game) if is_open else desk.games.result(stored)
        table = desk.tables.playing(stored.id) if not (is_open and stored.outcomes) else None
        status = desk.tables.statuses([table])[0] if table else None
        calls, dues = status.table.finishing() if status else {}, desk.till.owed()
        payers = [self._payer(result, seat, calls.get(seat.payer), dues) for seat in stored.seats]
        if status is None:
            return Paying(tuple(payers), None)
        later = Counter({payer.person.id: payer.due for payer in payers if payer.way is None})
        later.update(dues)
        step = onward(status, later, desk.tables.is_reserved_soon(status.name))
        if step.kind == "play-on" and desk.shop.collect == "before":
            payers = [self._playing_on(status, payer) for payer in payers]
        return Paying(tuple(payers), step)

    def _payer(
        self, result: GameResult, seat: Seat, call: Call | None, dues: Mapping[int, int]
    ) -> Payer:
        visit, person = seat.payer, self._desk.visitors.get(seat.payer).person
        line = next(each for each in (*result.seats, *result.former_payers) if each.visit == visit)
        due, other = result.to_collect.get(visit, 0), dues.get(person.id, 0)
        fee = due - line.top_fee if due else 0
        is_free = visit in self.free and fee > 0
        way = self.ways.get(visit, first_way(self._desk.visitors.way_of(visit), call, other))
        marks = [
            *([Mark(_("{name} pays.").format(name=person.shown))] if visit != seat.visit else []),
            *call_marks(call),
            *due_marks(other),
            *[Mark(_("Staff seat"))] * seat.by_staff,
            *[Mark(seat.price_class)] * bool(seat.price_class),
            *[Mark(line.cleared_by, "good")] * bool(line.cleared_by),
            *[Mark(_("Free game"), "good")] * is_free,
            *(
                Mark(words)
                for words in self._prospects(result.stored).get(visit, ())
                if not is_free
            ),
        ]
        parts = {_("Game fee"): fee > 0 and not is_free, _("Top chip"): due and line.top_fee}
        caption = "＋".join(name for name, applies in parts.items() if applies)
        given = self.given.get(visit)
        return Payer(
            visit, person, due - fee * is_free, 0, way, caption, tuple(marks), fee > 0, given
        )

    def _prospects(self, stored: StoredGame) -> dict[int, list[str]]:
        """Returns how near each payer is to a free game. Typing a score does not read it again."""
        if self._prospects_at[0] != (state := (stored.id, self._desk.ledger.edition())):
            self._prospects_at = state, prospects_after(self._desk.ledger, stored)
        return self._prospects_at[1]

    def _playing_on(self, status: TableStatus, payer: Payer) -> Payer:
        if payer.visit not in status.table.chairs:
            return payer
        is_free = payer.may_be_free and payer.visit in self.free
        taken = self._desk.tables.to_collect(
            status.table.rule_set, Who.of(payer.person), (status.table.game or 0) * is_free
        )
        fee = taken.yen if taken else 0
        caption = "＋".join(filter(None, (payer.caption, _("Next game") if fee else "")))
        return replace(payer, next_fee=fee, caption=caption)
