"""The bar of money that corrections left to collect or refund. It shows on every screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from mjcalc.desk.checkout.actions.payments import KeepOnAccount, Pay, Refund
from mjcalc.desk.checkout.queries import Difference
from mjcalc.desk.core.who import Who
from mjcalc.documents.figures import Money
from mjcalc.documents.reports.entries import by_tender, tender_name
from mjcalc.i18n import _
from mjcalc.shop.tenders import CASH
from mjcalc.ui import theme
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button, key_name, pop_menu
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import Slot, column, holder, label, narrow, row

_PLACES = 4
_CARD_WIDTH = 280


class DifferenceBar(QFrame):
    """A card for each open difference. Cards keep their places, so none slides under a finger."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._slots = [Slot() for _place in range(_PLACES)]
        self._shown: list[Difference | None] = [None] * _PLACES
        self._differences: list[Difference] = []
        self._more = label(role="warning")
        self._more.setFixedWidth(58)
        self.setLayout(row(*((narrow(slot), 1) for slot in self._slots), self._more, gap=4))
        self.setContentsMargins(4, 0, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def _places(self) -> int:
        return max(1, min(_PLACES, (self._shell.width() - 460) // _CARD_WIDTH))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if sum(not slot.isHidden() for slot in self._slots) != self._places:
            self.show_differences(self._differences)

    def show_differences(self, differences: list[Difference]) -> None:
        focused = self.window().focusWidget() or self.window()
        by_keys, puts_off = self.isAncestorOf(focused), bool(focused.property("puts_off"))
        waiting = {each.visit.person.id: each for each in differences}
        self._differences, places = differences, self._places
        kept = [
            waiting.pop(old.visit.person.id, None) if old and place < places else None
            for place, old in enumerate(self._shown)
        ]
        for place, slot in enumerate(self._slots):
            is_free = waiting and place < places
            now = kept[place] or (waiting.pop(next(iter(waiting))) if is_free else None)
            if now != self._shown[place]:
                self._shown[place] = now
                slot.put(self._card(now) if now else QWidget())
            slot.setVisible(place < places)
        self._more.setText(
            _("{count} more").format(count=len(waiting)) if waiting else "F11" * theme.shows_keys
        )
        self.setVisible(bool(differences))
        if by_keys:
            self.take_focus(puts_off) if differences else self._shell.focus_screen()
        else:
            self._offer_focus(Qt.FocusPolicy.NoFocus)

    def _answers(self) -> list[Button]:
        cards = (slot.findChildren(Button) for slot in self._slots)
        return [button for own in cards for button in own if button.isVisibleTo(self)]

    def _offer_focus(self, policy: Qt.FocusPolicy) -> None:
        """Set the buttons' focus policy. Stray focus here would let Enter hand money back."""
        for button in self._answers():
            button.setFocusPolicy(policy)

    def take_focus(self, puts_off: bool = False) -> None:
        """Focus the first card's main button, or with `puts_off` its "Later" button."""
        self._offer_focus(Qt.FocusPolicy.TabFocus)
        self._answers()[1 if puts_off else 0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Esc":
            self._shell.focus_screen()
            self._offer_focus(Qt.FocusPolicy.NoFocus)
        else:
            super().keyPressEvent(event)

    def _card(self, difference: Difference) -> QFrame:
        desk, who, yen = self._desk, Who.of(difference.visit.person), difference.yen
        name = difference.visit.person.shown
        refund = partial(desk.do, Refund(person=who))
        refunds = f"{_('Refund')} {by_tender(difference.refunds)}"
        if len(difference.refunds) > 1:  # more than a card can hold
            words = f"{_('Refund')} {Money(-yen)}"
            done = self._button(_("How…"), partial(ask, self, name, refunds, _("Refunded"), refund))
        elif yen < 0:
            words, done = refunds, self._button(_("Refunded"), refund)
        elif desk.shop.tenders:
            words = f"{_('Collect')} {Money(yen)}"
            done = self._button(_("Received ▼"), lambda: self._offer_tenders(done, who, yen))
        else:
            words = f"{_('Collect')} {by_tender({CASH: yen})}"
            done = self._button(_("Taken"), partial(self._take, who, yen, CASH))
        if 0 < yen < difference.due:
            name += "　" + _("({yen} due in all)").format(yen=Money(difference.due))
        keep = self._button(_("Later"), partial(self._keep, who, difference))
        keep.setProperty("puts_off", True)
        amount = label(words, "error" if yen < 0 else "heading")
        lines = (label(name), amount)
        for line in lines:
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        texts = column(*lines, gap=0)
        content = row((texts, 1), done, keep, gap=4)
        content.setContentsMargins(6, 0, 0, 0)
        return holder(content, "difference")

    def _button(self, text: str, handler: Handler) -> Button:
        button = Button(text, handler, role="small")
        button.setProperty("confirms", True)
        return button

    def _offer_tenders(self, under: Button, who: Who, yen: int) -> None:
        tenders = (CASH, *self._desk.shop.tenders)
        pop_menu(
            under, [(tender_name(each), partial(self._take, who, yen, each)) for each in tenders]
        )

    def _take(self, who: Who, yen: int, tender: str) -> None:
        self._desk.do(Pay(person=who, tender=tender, given=yen))

    def _keep(self, who: Who, difference: Difference) -> None:
        self._desk.do(KeepOnAccount(person=who))
        words = (
            _("{name} still owes {yen}. It stays at the till.")
            if difference.due > 0
            else _("{name} is still owed {yen}. It stays at the till.")
        )
        name = difference.visit.person.shown
        self._shell.notify(words.format(name=name, yen=Money(abs(difference.due))))
