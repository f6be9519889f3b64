"""Working the floor of a very large shop, for the benchmarks."""

from pathlib import Path

from bench_window import Parlor
from made_up_ledger import customer, rule_sets

from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.chairs import SitDown
from mjcalc.desk.floor.actions.tables import BreakUp, Cancel
from mjcalc.desk.floor.actions.visits import Wait
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.handlers import attempt

TABLES, WAITING = 40, 30


class Floor(Parlor):
    """Its first and fifth tables are between games, and each has one customer seated."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, TABLES)
        desk, rules = self.desk, rule_sets()
        desk.do(Setup(shop={"entry": "scores"}))
        found = (desk.customers.search(customer(n).number, 1)[0] for n in range(WAITING + 2))
        self._seated, self._other, *self._queue = found
        for index, person in (0, self._seated), (4, self._other):
            (status,) = desk.tables.statuses([desk.shop.tables[index]])
            assert status.game
            desk.do(Cancel(game=status.game.uid))
            desk.do(BreakUp(table=status.name))
            desk.do(SitDown(table=status.name, person=Who.of(person), chair=0, profile=rules[0].id))
        for index, person in enumerate(self._queue):
            desk.do(Wait(person=Who.of(person), profile=rules[index % len(rules)].id))

    def _tap(self, name: str) -> float:
        button = next(
            each
            for each in self.window.screens["floor"].findChildren(Button)
            if each.isVisible() and name in (each.accessibleName(), each.text())
        )
        return self._timed(button.click)

    def turn_tables(self) -> dict[str, float]:
        """Each job once, leaving the floor as it was."""
        desk, newcomer = self.desk, self._queue[0]
        (playing,) = desk.tables.statuses([desk.shop.tables[2]])
        player = next(visit.person.shown for visit in playing.players if visit)
        self._open("management")
        seconds = {"open the floor": self._open("floor")}
        seconds["choose a person"] = self._tap(newcomer.shown)
        seconds["seat them"] = self._tap(f"{desk.shop.tables[0]} 2")
        assert len(desk.visitors.waiting()) == WAITING - 1
        self._tap(self._seated.shown)
        seconds["swap two people"] = self._tap(self._other.shown)
        self._tap(player)
        seconds["mark a last game"] = self._tap("ラスハン")
        self._tap(newcomer.shown)
        self._tap("席を立つ")
        waits = Wait(person=Who.of(newcomer), profile=rule_sets()[0].id)
        seconds["add to the waiting list"] = self._timed(
            lambda: attempt(self.window, lambda: desk.do(waits))
        )
        seconds["open a result"] = self._open("table", desk.shop.tables[8])
        seconds["settle, and play on"] = self._press("450\n350\n\n\n")
        assert self.window.current is self.window.screens["floor"]
        seconds["settle"], seconds["start the next game"] = self.settle_then_start(8)
        return seconds
