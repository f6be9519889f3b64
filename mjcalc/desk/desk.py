"""The front desk: actions go in by `do`, and screens read its views."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mjcalc.desk.cash.queries import Days
from mjcalc.desk.checkout.queries import Till
from mjcalc.desk.core import pin, pipeline
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.context import ActionContext, Actor
from mjcalc.desk.core.pipeline import A, Doable
from mjcalc.desk.core.state import Clock, DeskState, system_clock
from mjcalc.desk.customers.admission import Admission
from mjcalc.desk.customers.queries import Customers
from mjcalc.desk.floor.lobby import Lobbies
from mjcalc.desk.floor.tables import Tables
from mjcalc.desk.floor.visitors import Visitors
from mjcalc.desk.games.queries import Games
from mjcalc.desk.management.queries import Management
from mjcalc.desk.management.upkeep import Upkeep
from mjcalc.desk.reports.books import Books
from mjcalc.desk.reports.papers import Papers
from mjcalc.desk.reports.queries import Reports
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.shop.terms import load_pin
from mjcalc.refusal import LedgerGone
from mjcalc.shop.settings import Shop


class Desk:
    def __init__(self, ledger: Ledger, clock: Clock = system_clock) -> None:
        self.ledger = ledger
        self.state = DeskState(ledger, clock)
        self.management = Management(self.state)
        self.visitors = Visitors(self.state)
        self.games = Games(self.state)
        self.tables = Tables(self.state)
        self.customers = Customers(self.state)
        self.admission = Admission(self.state)
        self.drawer = Days(self.state)
        self.lobby = Lobbies(self.state)
        self.papers = Papers(self.state)
        self.till = Till(self.state)
        self.reports = Reports(self.state)
        self.books = Books(self.state)
        self.upkeep = Upkeep(self.state)
        self.upkeep.check_settings()
        self._vouched = Actor(clock())
        self._unseen = Changes()
        self._others_wrote = ledger.edition()[1]

    @property
    def shop(self) -> Shop:
        return self.state.shop

    @property
    def path(self) -> Path:
        return self.ledger.path

    @property
    def revision(self) -> int:
        """Changes whenever this desk has written something."""
        return self.ledger.commits

    def do(self, action: Doable[A], step: int | None = None) -> A:
        """As whoever stands at this desk. `step` is the game's, as their screen shows it."""
        return self.perform(action, replace(self._vouched, now=self.state.now(), step=step))

    def perform(self, action: Doable[A], actor: Actor, request: str | None = None) -> A:
        try:
            answer = pipeline.perform(self.ledger, action, actor, request)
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
        ActionContext(self.ledger, "", self._vouched).require_manager()

    def guard_reports(self) -> None:
        ActionContext(self.ledger, "", self._vouched).guard("reports")


@contextmanager
def open_desk(
    path: Path, clock: Clock = system_clock, create: bool = False, claimed: bool = False
) -> Iterator[Desk]:
    with open_ledger(path, create, claimed) as ledger:
        yield Desk(ledger, clock)
