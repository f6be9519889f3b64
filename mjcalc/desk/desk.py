"""The front desk: `Desk.do` takes actions, and screens read the desk's views."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mjcalc.desk.cash.queries import Days
from mjcalc.desk.catalogue import load_catalogue
from mjcalc.desk.checkout.queries import Till
from mjcalc.desk.competitions.papers import CompetitionPapers
from mjcalc.desk.core import pin, pipeline
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.permissions import Permissions
from mjcalc.desk.core.pipeline import A, Doable
from mjcalc.desk.core.state import Clock, DeskState, system_clock
from mjcalc.desk.core.unread import UnreadChanges
from mjcalc.desk.core.waiting_out import check_wait
from mjcalc.desk.customers.admission import Admission
from mjcalc.desk.customers.queries import Customers
from mjcalc.desk.floor.lobby import Lobbies
from mjcalc.desk.floor.overview import Overview
from mjcalc.desk.floor.tables import Tables
from mjcalc.desk.floor.visitors import Visitors
from mjcalc.desk.games.queries import Games
from mjcalc.desk.management.queries import Management
from mjcalc.desk.management.upkeep import Upkeep
from mjcalc.desk.reports.papers import Papers
from mjcalc.desk.reports.queries import Reports
from mjcalc.ledger.file.opening import Percent, open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.shop.secrets import PinHash, keep_wrong_tries, wrong_tries
from mjcalc.refusal import LedgerGone, PinNeeded, WrongPin
from mjcalc.shop.safeguards import MANAGER, Guard
from mjcalc.shop.settings import Shop

load_catalogue()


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
        self.competitions = CompetitionPapers(self.state)
        self.drawer = Days(self.state)
        self.lobby = Lobbies(self.state)
        self.papers = Papers(self.state)
        self.till = Till(self.state)
        self.reports = Reports(self.state)
        self.upkeep = Upkeep(self.state)
        self.upkeep.check_settings()
        self.overview = Overview(self.state)  # it reads the settings, so it follows their check
        self._vouched = Actor(clock())
        self._unread = UnreadChanges(self.state)

    @property
    def shop(self) -> Shop:
        return self.state.shop

    @property
    def path(self) -> Path:
        return self.ledger.path

    @property
    def revision(self) -> int:
        """A number that changes whenever this desk has written something."""
        return self.ledger.commits

    def do(self, action: Doable[A], step: int | None = None) -> A:
        """Performs an action as whoever is at this desk. `step` is the game's, as shown to them."""
        return self.perform(action, replace(self._vouched, now=self.state.now(), step=step))

    def perform(self, action: Doable[A], actor: Actor, request: str | None = None) -> A:
        try:
            answer = pipeline.perform(self.ledger, action, actor, request)
        except LedgerGone as gone:
            raise self.upkeep.rescue(gone) from None
        self._unread.add(answer.changes)
        self.overview.note(answer.changes)
        return answer

    def take_changes(self) -> Changes:
        """Returns the changes since the last call. Another program's write counts as everything."""
        return self._unread.take()

    @property
    def vouched(self) -> Actor:
        return self._vouched

    def pin_to_try(self) -> PinHash | None:
        """Returns the PIN's hash for a guess, unless wrong guesses are still being waited out."""
        check_wait(wrong_tries(self.ledger), self.state.now())
        return self.state.pin

    def note_try(self, actor: Actor, is_right: bool) -> None:
        """Takes note of a guess at the PIN. A wrong one is booked, and raises `WrongPin`."""
        if not is_right:
            pipeline.book_wrong_pin(self.ledger, replace(actor, now=self.state.now()))
            raise WrongPin("That is not the PIN.")
        if wrong_tries(self.ledger):
            with self.ledger.transaction():
                keep_wrong_tries(self.ledger, None)

    def with_pin(self, actor: Actor, typed: str) -> Actor:
        if not typed:
            raise PinNeeded("This needs the manager's PIN.")
        if stored := self.pin_to_try():
            self.note_try(actor, pin.matches(typed, stored))
        return replace(actor, approval=stored)

    @contextmanager
    def vouching(self, actor: Actor) -> Iterator[None]:
        """Makes the actions done in a block carry this actor's PIN and confirmation."""
        before, self._vouched = self._vouched, actor
        try:
            yield
        finally:
            self._vouched = before

    def require(self, guard: Guard = MANAGER) -> None:
        """Requires the PIN for a step that books nothing, such as restoring a backup."""
        Permissions(self.ledger, replace(self._vouched, now=self.state.now())).require(guard)


@contextmanager
def open_desk(
    path: Path,
    clock: Clock = system_clock,
    create: bool = False,
    claimed: bool = False,
    upgrading: Percent = int,
    anew: bool = False,
) -> Iterator[Desk]:
    with open_ledger(path, create, claimed, upgrading=upgrading, anew=anew) as ledger:
        yield Desk(ledger, clock)
