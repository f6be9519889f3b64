"""The rule editor's page of rulings, with a card for each that shows its whole text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from mjcalc.desk.management.note_drafts import RulingDraft, ruling_problems
from mjcalc.documents.setting_words import penalty_names
from mjcalc.i18n import _
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Check, Picker, TextField, on_change
from mjcalc.ui.widgets.layout import STRETCH, column, discard, label, narrow, row, set_role
from mjcalc.ui.widgets.text_area import TextArea


class RulingCard(QFrame):
    def __init__(
        self,
        ruling: RulingDraft,
        edited: Callable[[], object],
        remove: Callable[["RulingCard"], object],
    ) -> None:
        super().__init__()
        self._ruling, self._edited = ruling, edited
        penalties = [(each, name or _("No penalty")) for each, name in penalty_names().items()]
        self.topic, self.penalty = (
            TextField(ruling.topic, _("Topic")),
            Picker(penalties, ruling.penalty),
        )
        self.topic.setCursorPosition(0)  # so that a long topic shows its start
        self.words = TextArea(ruling.text, _("Entry"))
        self.ours = Check(_("Ours"), ruling.confirmed)
        self.remove = Button("×", partial(remove, self), role="small")
        self.remove.setFixedWidth(44)
        self._number, self.problem = label(role="muted"), label(role="error", wrap=True)
        for field in (self.topic, self.penalty):
            on_change(field, self._rewritten)
        self.words.textChanged.connect(self._rewritten)
        on_change(self.ours, self._take)
        top = row(self._number, (narrow(self.topic), 1), self.penalty, self.ours, self.remove)
        self.setLayout(column(top, self.problem, self.words, gap=4, margin=8))

    def _typed(self) -> tuple[str, str, str]:
        return self.topic.text(), self.words.text(), self.penalty.value()

    def _rewritten(self) -> None:
        """Takes an edit, which makes a copied ruling the shop's own, as it does a setting."""
        if self._typed() != (self._ruling.topic, self._ruling.text, self._ruling.penalty):
            self.ours.setChecked(True)
            self._take()

    def _take(self) -> None:
        ruling = self._ruling
        ruling.topic, ruling.text, ruling.penalty = self._typed()
        ruling.confirmed = self.ours.value()
        self._edited()

    def show_state(self, number: int, problem: str) -> None:
        self._number.setText(str(number))
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        set_role(self, "changed" if problem else "card")


class RulingsPage(QWidget):
    def __init__(self, rulings: list[RulingDraft], edited: Callable[[], object]) -> None:
        """Shows the rulings, and edits that list in place."""
        super().__init__()
        self._rulings, self._edited = rulings, edited
        self.cards: list[RulingCard] = []
        self._list = column(gap=6)
        about = _(
            "Tick the ones that are yours, and change or remove the rest. "
            "Only ticked ones go on the wall sheet."
        )
        self.add = Button(_("＋ Add a ruling"), self._add_blank)
        self.setLayout(column(label(about, "muted", wrap=True), self._list, row(self.add, STRETCH)))
        for ruling in rulings:
            self._add_card(ruling)
        self._show_state()

    def first_faulty(self) -> RulingCard | None:
        return next((self.cards[index] for index in ruling_problems(self._rulings)), None)

    def _add_card(self, ruling: RulingDraft) -> None:
        self.cards.append(RulingCard(ruling, self._changed, self._remove))
        self._list.addWidget(self.cards[-1])

    def _add_blank(self) -> None:
        self._rulings.append(RulingDraft())
        self._add_card(self._rulings[-1])
        self._changed()
        self.cards[-1].topic.setFocus()

    def _remove(self, card: RulingCard) -> None:
        index = self.cards.index(card)
        del self.cards[index], self._rulings[index]
        discard(card)
        self._changed()

    def _changed(self) -> None:
        self._show_state()
        self._edited()

    def _show_state(self) -> None:
        problems = ruling_problems(self._rulings)
        for index, card in enumerate(self.cards):
            card.show_state(index + 1, problems[index].cause() if index in problems else "")
