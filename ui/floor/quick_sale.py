"""Selling an item to the person who is chosen on the floor, paid now or put on their account."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.checkout.actions.sales import Sell
from mjcalc.desk.checkout.ways import way_name, ways_of
from mjcalc.desk.core.who import Who
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.shop.prices import Item
from mjcalc.shop.settings import Shop
from mjcalc.shop.tenders import Way
from mjcalc.ui.checkout.shelf import ItemTile
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, grid, label, narrow, scrolled


class QuickSale(QWidget):
    """A tap on an item chooses it, and each further tap adds one. A way to pay books the sale."""

    _person: Person

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._item: Item | None = None
        self._quantity = 0
        self._stocked: object = None
        self._sum = narrow(label(role="heading"))
        self._tiles: dict[Item, ItemTile] = {}
        self._shelf, self._ways = Slot(), Slot()
        self.setLayout(
            column((scrolled(column(self._shelf, STRETCH)), 1), self._sum, self._ways, gap=4)
        )

    @staticmethod
    def items_of(shop: Shop) -> list[Item]:
        """Return what can be sold in two taps, which an item with an open price cannot."""
        return [item for item in shop.items if not item.open_price]

    def show_person(self, person: Person) -> None:
        shop = self._desk.shop
        if self._stocked != (stocked := (shop.items, shop.tenders)):
            self._stocked = stocked
            self._tiles = {
                item: ItemTile(item, partial(self._add, item)) for item in self.items_of(shop)
            }
            self._shelf.put(grid(self._tiles.values(), 2, 4))
            ways = [
                Button(way_name(way), partial(self._sell, way), role="segment")
                for way in ways_of(shop)
            ]
            for way in ways:
                narrow(way).setProperty("confirms", True)
            self._ways.put(grid(ways, 2 if len(ways) in (2, 4) else 3, 3))
        if (
            person != getattr(self, "_person", None)
            or self._item not in self._tiles
            or self.isHidden()
        ):
            self._item = None
        self._person = person
        self._show()

    def _add(self, item: Item) -> None:
        self._item, self._quantity = item, self._quantity + 1 if item == self._item else 1
        self._show()

    def _show(self) -> None:
        for item, tile in self._tiles.items():
            tile.choose(item == self._item)
        self._sum.setText(self._words() if self._item else _("Tap an item to sell it."))
        self._ways.setEnabled(self._item is not None)

    def _words(self) -> str:
        assert self._item
        return f"{Money(self._item.yen * self._quantity)}　{self._item.name} ×{self._quantity}"

    def _sell(self, way: Way) -> None:
        assert self._item
        sale = Sell(
            person=Who.of(self._person), item=self._item.name, quantity=self._quantity, paid=way
        )
        notices = self._desk.do(sale).notices
        self._shell.notify(f"{self._person.shown}　{self._words()}　{way_name(way)}")
        if notices:
            self._shell.warn(" ".join(notices))
        self._item = None
