"""The front desk: actions go in by `do`, and screens read its views."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mjcalc.desk import door, pin
from mjcalc.desk.changes import Changes
from mjcalc.desk.door import A, Doable
from mjcalc.desk.upkeep import Upkeep
from mjcalc.desk.views.customers import Customers
from mjcalc.desk.views.door import Door
from mjcalc.desk.views.games import Games
from mjcalc.desk.views.management import Management
from mjcalc.desk.views.shift import Clock, Shift, system_clock
from mjcalc.desk.views.tables import Tables
from mjcalc.desk.views.visitors import Visitors
from mjcalc.desk.work import Actor, Work
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.settings import load_pin
from mjcalc.refusal import LedgerGone
from mjcalc.till.shop import Shop

if TYPE_CHECKING:
    from mjcalc.desk.views.books import Books
    from mjcalc.desk.views.drawer import Days
    from mjcalc.desk.views.lobby import Lobbies
    from mjcalc.desk.views.papers import Papers
    from mjcalc.desk.views.reports import Reports
    from mjcalc.desk.views.till import Till


class Desk:
    def __init__(self, ledger: Ledger, clock: Clock = system_clock) -> None:
        self.ledger = ledger
        self.shift = Shift(ledger, clock)
        self.management = Management(self.shift)
        self.visitors = Visitors(self.shift)
        self.games = Games(self.shift)
        self.tables = Tables(self.shift)
        self.customers = Customers(self.shift)
        self.door = Door(self.shift)
        self.upkeep = Upkeep(self.shift)
        self.upkeep.check_settings()
        self._vouched = Actor(clock())
        self._unseen = Changes()
        self._others_wrote = ledger.edition()[1]

    # These views load late: the desk starts without them.
    @cached_property
    def drawer(self) -> "Days":
        from mjcalc.desk.views.drawer import Days

        return Days(self.shift)

    @cached_property
    def lobby(self) -> "Lobbies":
        from mjcalc.desk.views.lobby import Lobbies

        return Lobbies(self.shift)

    @cached_property
    def papers(self) -> "Papers":
        from mjcalc.desk.views.papers import Papers

        return Papers(self.shift)

    @cached_property
    def till(self) -> "Till":
        from mjcalc.desk.views.till import Till

        return Till(self.shift)

    @cached_property
    def reports(self) -> "Reports":
        from mjcalc.desk.views.reports import Reports

        return Reports(self.shift)

    @cached_property
    def books(self) -> "Books":
        from mjcalc.desk.views.books import Books

        return Books(self.shift)

    @property
    def shop(self) -> Shop:
        return self.shift.shop

    @property
    def path(self) -> Path:
        return self.ledger.path

    @property
    def revision(self) -> int:
        """Changes whenever this desk has written something."""
        return self.ledger.commits

    def do(self, action: Doable[A], step: int | None = None) -> A:
        """As whoever stands at this desk. `step` is the game's, as their screen shows it."""
        return self.perform(action, replace(self._vouched, now=self.shift.now(), step=step))

    def perform(self, action: Doable[A], actor: Actor, request: str | None = None) -> A:
        try:
            answer = door.perform(self.ledger, action, actor, request)
        except LedgerGone as gone:
            raise self.upkeep.rescue(gone) from None
        self._unseen.add(answer.changes)
        return answer

    def take_changes(self) -> Changes:
        """All since the last call. What another program wrote may be anything."""
        changes, self._unseen = self._unseen, Changes()
        version = self.ledger.edition()[1]
        changes.everything |= version != self._others_wrote
        self._others_wrote = version
        return changes

    @property
    def vouched(self) -> Actor:
        return self._vouched

    def with_pin(self, actor: Actor, typed: str) -> Actor:
        if stored := load_pin(self.ledger):
            pin.check(typed, stored)
        return replace(actor, approval=stored)

    @contextmanager
    def vouching(self, actor: Actor) -> Iterator[None]:
        """Actions inside carry this actor's PIN and confirmation."""
        before, self._vouched = self._vouched, actor
        try:
            yield
        finally:
            self._vouched = before

    def require_manager(self) -> None:
        """For what is guarded but books nothing, such as restoring a backup."""
        Work(self.ledger, "", self._vouched).require_manager()

    def guard_reports(self) -> None:
        Work(self.ledger, "", self._vouched).guard("reports")


@contextmanager
def open_desk(
    path: Path, clock: Clock = system_clock, create: bool = False, claimed: bool = False
) -> Iterator[Desk]:
    with open_ledger(path, create, claimed) as ledger:
        yield Desk(ledger, clock)
