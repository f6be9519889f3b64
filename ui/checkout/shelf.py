"""The till's item tiles. A tap sells one; a dialog takes a quantity or an open price."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.prices import Item
from mjcalc.ui import theme
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import NumberField, Picker
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label, narrow, scrolled
from mjcalc.ui.widgets.painted import CENTRE, draw_text, text_width

Selling = Callable[[Item, int, int | None], object]
"""A function that sells an item, given the quantity and, for an open price, the yen."""


class ItemTile(Button):
    """An item's name above its price. A long name is cut short, so that the price stays whole."""

    def __init__(self, item: Item, handler: Handler, key: str = "") -> None:
        super().__init__("", handler, key, "item")
        self._name = item.name
        self._price = _("Type the price") if item.open_price else str(Money(item.yen))
        self.setAccessibleName(item.name + ("…" if item.open_price else f" {self._price}"))
        narrow(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ink, soft = ("card", "mint") if self.isChecked() else ("ink", "muted")
        with QPainter(self) as painter:
            line = QRect(4, self.height() // 2 - 20, self.width() - 8, 22)
            draw_text(
                painter,
                line,
                self._name,
                next((s for s in (15, 13) if text_width(self._name, s) <= line.width()), 11),
                ink,
                CENTRE,
            )
            draw_text(painter, line.translated(0, 19), self._price, 13, soft, CENTRE)


class Shelf(QWidget):
    def __init__(self, items: tuple[Item, ...], across: int, sell: Selling) -> None:
        super().__init__()
        self._items, self._sell = items, sell
        tiles: list[QWidget] = [
            ItemTile(item, partial(self._tap, item), f"Ctrl+{number}" * (number < 10))
            for number, item in enumerate(items, 1)
        ]
        tiles.append(narrow(Button(_("Quantity…"), partial(self._ask, None), "Q", "item")))
        area = scrolled(column(grid(tiles, across)))
        rows = min(3 if theme.sizes.tap > 40 else 2, -(-len(tiles) // across))
        area.setFixedHeight(rows * (theme.sizes.tile + 6))
        self.setLayout(column(area))

    def _tap(self, item: Item) -> None:
        self._ask(item) if item.open_price else self._sell(item, 1, None)

    def _ask(self, given: Item | None) -> None:
        item = Picker(((each, each.name) for each in self._items), given)
        quantity, price, total = NumberField(1), NumberField(), label(role="figure")

        def show_item() -> None:
            chosen: Item = item.value()
            price.setText(str(chosen.yen or ""))
            price.setEnabled(chosen.open_price)
            if not item.by_key:
                field = price if chosen.open_price else quantity
                field.setFocus()
                field.selectAll()

        def add_up() -> None:
            total.setText(str(Money((quantity.value() or 0) * (price.value() or 0))))

        def sell() -> None:
            if not (count := quantity.value()):
                raise Refusal("Type the quantity.")
            self._sell(item.value(), count, price.value() if item.value().open_price else None)

        for field in (quantity, price):
            field.textChanged.connect(add_up)
        item.on_pick(show_item)
        rows = ((_("Items"), narrow(item)), (_("Price of one"), price), (_("Quantity"), quantity))
        dialog = Dialog(
            self,
            _("Sold"),
            form(*rows, (_("Total"), total)),
            STRETCH,
            confirm=(_("Add"), sell),
            width=620,
        )
        show_item()
        add_up()
        dialog.open()
