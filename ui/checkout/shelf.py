"""The till's item buttons. A tap sells one; a dialog takes a quantity or an open price."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.prices import Item
from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import NumberField, Picker
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label, narrow, row, scrolled

Selling = Callable[[Item, int, int | None], object]
"""A function that sells an item, given the quantity and, for an open price, the yen."""
_PADDING = 14


class _ItemButton(Button):
    """An item's button. A long name is cut short, so that the price stays whole."""

    def __init__(self, item: Item, action: Action, key: str) -> None:
        self._name, self._price = item.name, "…" if item.open_price else f" {Money(item.yen)}"
        super().__init__(self._name + self._price, action, key, "small")
        self.setAccessibleName(self._name + self._price)

    def resizeEvent(self, event: QResizeEvent) -> None:
        metrics = self.fontMetrics()
        room = self.width() - metrics.horizontalAdvance(self._price) - _PADDING
        self.setText(
            metrics.elidedText(self._name, Qt.TextElideMode.ElideRight, room) + self._price
        )


class Shelf(QWidget):
    def __init__(self, items: tuple[Item, ...], across: int, sell: Selling) -> None:
        super().__init__()
        self._items, self._sell = items, sell
        buttons = [
            narrow(_ItemButton(item, partial(self._tap, item), f"Ctrl+{number}" * (number < 10)))
            for number, item in enumerate(items, 1)
        ]
        area = scrolled(column(grid(buttons, across)))
        area.setFixedHeight(min(3, -(-len(items) // across)) * (theme.sizes.tap + 6))
        several = Button(_("Quantity…"), partial(self._ask, None), "Q", "small")
        self.setLayout(row((area, 1), column(several, STRETCH), gap=6))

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
