"""The front desk: the one object that the window and the command line work through."""

from functools import cached_property
from typing import TYPE_CHECKING

from mjcalc.desk.customers import Customers
from mjcalc.desk.drawer import Drawer
from mjcalc.desk.games import Games
from mjcalc.desk.management import Management
from mjcalc.desk.rentals import Rentals
from mjcalc.desk.shift import Clock, Shift, system_clock
from mjcalc.desk.tables import Tables
from mjcalc.desk.till import Till
from mjcalc.desk.upkeep import Upkeep
from mjcalc.desk.views.papers import Papers
from mjcalc.desk.visitors import Visitors
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.shop import Shop

if TYPE_CHECKING:
    from mjcalc.desk.views.reports import Reports


class Desk:
    def __init__(self, ledger: Ledger, clock: Clock = system_clock) -> None:
        self.ledger = ledger
        self.shift = Shift(ledger, clock)
        self.management = Management(self.shift)
        self.visitors = Visitors(self.shift)
        self.games = Games(self.shift)
        self.tables = Tables(self.shift, self.visitors, self.games)
        self.rentals = Rentals(self.shift, self.visitors, self.tables)
        self.customers = Customers(self.shift)
        self.till = Till(self.shift)
        self.drawer = Drawer(self.shift)
        self.upkeep = Upkeep(self.shift)
        self.papers = Papers(self.shift)

    @cached_property
    def reports(self) -> "Reports":
        from mjcalc.desk.views.reports import Reports  # late: the desk starts without it

        return Reports(self.shift)

    @property
    def shop(self) -> Shop:
        return self.shift.shop

    @property
    def revision(self) -> int:
        """Changes whenever this desk has written something."""
        return self.ledger.commits
