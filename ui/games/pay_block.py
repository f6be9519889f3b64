"""The foot of a player's card: what they pay, and by which way."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from mjcalc.desk.checkout.actions.sales import Sell
from mjcalc.desk.checkout.ways import way_name, ways_of
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.marks import Mark
from mjcalc.desk.games.drafts.paying_draft import Payer, PayingDraft
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.shop.prices import Item
from mjcalc.shop.tenders import CASH, Way
from mjcalc.ui import theme
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.badges import Badges
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.icons import draw_icon
from mjcalc.ui.widgets.layout import column, keeping_room, narrow
from mjcalc.ui.widgets.painted import RIGHT, draw_text, text_width
from mjcalc.ui.widgets.segments import Segments

_NOTES = (1000, 5000, 10000)
_WAYS_IN_SIGHT = 6
_WAYS_ACROSS = 3


class _Amount(Button):
    """An amount beside its caption. While it can be pressed, it has a frame and three dots."""

    def __init__(self, handler: Handler) -> None:
        super().__init__("", handler, role="amount")
        self._caption = self._yen = ""
        narrow(self)

    def show_amount(self, caption: str, yen: Money | None) -> None:
        self._caption, self._yen = caption, "" if yen is None else str(yen)
        self.setAccessibleDescription(f"{caption} {self._yen}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            line = self.rect().adjusted(6, 0, -6, 0)
            if self.isEnabled():
                draw_icon(
                    painter, "more", QRect(line.right() - 14, 0, 16, self.height()), "muted", 16
                )
                line.setRight(line.right() - 18)
            taken = draw_text(
                painter, line, self._yen, theme.sizes.figure_type - 2, "ink", RIGHT, True
            )
            draw_text(painter, line.adjusted(0, 0, -taken - 2, 0), self._caption, 12, "muted")


class PayBlock(QWidget):
    _payer: Payer

    def __init__(self, shell: Shell, draft: PayingDraft, changed: Callable[[], object]) -> None:
        super().__init__()
        self._shell, self.draft, self._changed = shell, draft, changed
        self._marks, self.amount = Badges(), _Amount(self._offer_more)
        self.ways = Segments(self._pay_by, across=_WAYS_ACROSS)
        self.setLayout(column(self._marks, self.amount, keeping_room(self.ways), gap=3))

    def show_payer(self, payer: Payer) -> None:
        self._payer = payer
        change = [Mark(f"{_('Change')} {Money(payer.change)}", "good")] * bool(payer.change)
        self._marks.show_marks([*change, *payer.marks])
        is_open = bool(payer.yen or payer.may_be_free)
        self.amount.show_amount(payer.caption, Money(payer.yen) if is_open else None)
        self.amount.setAccessibleName(f"{payer.person.shown} {_('Amount')}")
        self.amount.setEnabled(is_open)
        self.ways.offer({way: way_name(way) for way in self._ways_in_sight()}, payer.way)
        for way, button in self.ways.buttons.items():
            button.setAccessibleName(f"{payer.person.shown} {way_name(way)}")
        self.ways.setVisible(bool(payer.yen))
        self._fit_ways()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_ways()

    def _fit_ways(self) -> None:
        """Give a tender's name smaller type where it would be cut off."""
        buttons = self.ways.buttons.values()
        for button in buttons:
            room = self.width() // min(len(buttons), _WAYS_ACROSS) - 8
            fitting = (
                size for size in (15, 13, 12) if text_width(button.text(), size, True) <= room
            )
            size = next(fitting, 10)
            style = "" if size == 15 else f"font-size: {size}px; padding: 0"
            if self.testAttribute(Qt.WidgetAttribute.WA_Resized) and style != button.styleSheet():
                button.setStyleSheet(style)

    def show_booked(self, marks: Sequence[Mark], caption: str, yen: Money | None) -> None:
        """Show an amount that is not to be chosen about."""
        self._marks.show_marks(marks)
        self.amount.show_amount(caption, yen)
        self.amount.setEnabled(False)
        self.ways.hide()

    def _ways_in_sight(self) -> list[Way]:
        """Return the ways that get a button. The rest are in the amount's menu, until chosen."""
        *tenders, later = ways_of(self._shell.desk.shop)
        first = tenders[: _WAYS_IN_SIGHT - 1]
        if self._payer.way not in (*first, later):
            first[-1] = self._payer.way
        return [*first, later]

    def _pay_by(self, way: Way) -> None:
        self.draft.ways[self._payer.visit] = way
        self._changed()

    def _take_note(self, yen: int) -> None:
        self.draft.given[self._payer.visit] = yen
        self._pay_by(CASH)

    def _toggle_free(self) -> None:
        self.draft.free ^= {self._payer.visit}
        self._changed()

    def _sell_tickets(self, item: Item) -> None:
        payer = self._payer
        sale = Sell(person=Who.of(payer.person), item=item.name, paid=payer.way)
        notices = self._shell.desk.do(sale).notices
        self._shell.notify(
            f"{payer.person.shown}　{item.name} {Money(item.yen)}　{way_name(payer.way)}"
        )
        if notices:
            self._shell.warn(" ".join(notices))

    def _offer_more(self) -> None:
        payer, shop = self._payer, self._shell.desk.shop
        words = _("From {note}, the change is {change}")
        choices: list[tuple[str, Handler]] = [
            (
                words.format(note=Money(note), change=Money(note - payer.yen)),
                partial(self._take_note, note),
            )
            for note in _NOTES
            if note > payer.yen > 0
        ]
        if payer.may_be_free:
            is_free = payer.visit in self.draft.free
            choices.append(
                (
                    _("Not free after all") if is_free else _("Use a free-game ticket"),
                    self._toggle_free,
                )
            )
            selling = _("Sell {item} for {yen} ({way}), and use one")
            choices += [
                (
                    selling.format(item=item.name, yen=Money(item.yen), way=way_name(payer.way)),
                    partial(self._sell_tickets, item),
                )
                for item in shop.items
                if item.tickets
            ]
        hidden = (way for way in ways_of(shop) if way not in self._ways_in_sight())
        choices += [(way_name(way), partial(self._pay_by, way)) for way in hidden]
        if choices:
            pop_menu(self.amount, choices)
