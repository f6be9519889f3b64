"""What corrections have left to collect or hand back. It stays on every screen until answered."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from mjcalc.desk.actions.payments import KeepOnAccount, Pay, Refund
from mjcalc.desk.views.till import Difference
from mjcalc.desk.who import Who
from mjcalc.documents.figures import Money
from mjcalc.documents.reports.entries import by_tender, tender_name
from mjcalc.i18n import _
from mjcalc.till.kinds import CASH
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import Button, key_name, pop_menu
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.layout import Slot, column, holder, label, narrow, row

_PLACES = 4


class DifferenceBar(QFrame):
    """A person keeps their place, so that no card slides under a finger."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._slots = [Slot() for _place in range(_PLACES)]
        self._shown: list[Difference | None] = [None] * _PLACES
        self._more = label(role="warning")
        side = column(label("F11", "muted"), self._more, gap=0)
        self.setLayout(row(*((slot, 1) for slot in self._slots), side, gap=6))
        self.setContentsMargins(10, 3, 10, 0)
        for slot in self._slots:
            narrow(slot)

    def show_differences(self, differences: list[Difference]) -> None:
        focused = self.window().focusWidget() or self.window()
        by_keys, puts_off = self.isAncestorOf(focused), bool(focused.property("puts_off"))
        waiting = {each.visit.person.id: each for each in differences}
        kept = [waiting.pop(old.visit.person.id, None) if old else None for old in self._shown]
        for place, slot in enumerate(self._slots):
            now = kept[place] or (waiting.pop(next(iter(waiting))) if waiting else None)
            if now != self._shown[place]:
                self._shown[place] = now
                slot.put(self._card(now) if now else QWidget())
        self._more.setText(_("{count} more").format(count=len(waiting)))
        self._more.setVisible(bool(waiting))
        self.setVisible(bool(differences))
        if by_keys:
            self.take_focus(puts_off) if differences else self._shell.focus_screen()
        else:
            self._offer_focus(Qt.FocusPolicy.NoFocus)

    def _answers(self) -> list[Button]:
        cards = (slot.findChildren(Button) for slot in self._slots)
        return [button for own in cards for button in own if button.isVisibleTo(self)]

    def _offer_focus(self, policy: Qt.FocusPolicy) -> None:
        """Only on request: focus that strayed here would let Enter hand money back."""
        for button in self._answers():
            button.setFocusPolicy(policy)

    def take_focus(self, puts_off: bool = False) -> None:
        """After "Later", the next Enter means "Later" again."""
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
        texts = column(narrow(label(name)), narrow(amount), gap=0)
        content = row((texts, 1), done, keep, gap=4)
        content.setContentsMargins(8, 1, 2, 1)
        return holder(content, "changed")

    def _button(self, text: str, action: Action) -> Button:
        button = Button(text, action, role="small")
        button.setProperty("confirms", True)
        button.setMinimumWidth(56)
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
