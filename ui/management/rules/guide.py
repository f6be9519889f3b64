"""The rule editor's guide: a page for each question, then the rulings, then worked examples."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.rule_draft import RuleDraft
from mjcalc.desk.management.rule_trial import worked_payments, worked_settlement
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.questions import QUESTIONS
from mjcalc.ui.management.rules.sightings import Sightings
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import Part, column, label, row


class Guide(QWidget):
    """The bar that shows the current question above its settings, and turns the pages."""

    def __init__(self, draft: RuleDraft, turned: Callable[[], object], seen: Sightings) -> None:
        super().__init__()
        self._draft, self._turned, self._seen = draft, turned, seen
        self.step = 0
        self._question = label(role="heading", wrap=True)
        self._back = Button(_("Back"), partial(self._turn, -1), "Ctrl+B")
        self.on = Button("", self._go_on, "Ctrl+J", "primary")
        self._skip = Button(_("Not sure"), partial(self._turn, 1), "Ctrl+K")
        self.setLayout(column(self._question, row(self._back, self._skip, (self.on, 1)), gap=2))
        self._show()

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys of this page's settings. The pages of rulings and of examples have none."""
        return QUESTIONS[self.step].keys if self.step < len(QUESTIONS) else ()

    @property
    def asks_for_notes(self) -> bool:
        return self.step == len(QUESTIONS)

    def examples(self) -> list[Part]:
        try:
            profile = self._draft.profile()
        except Refusal as refusal:
            return [label(refusal.cause(), "error", wrap=True)]
        rest = _("If these match your table, save. The rarer settings are under To check.")
        return [
            GridView(worked_payments(profile), whole=True, tight=True),
            GridView(worked_settlement(profile), whole=True, tight=True),
            label(rest, "muted", wrap=True),
        ]

    def name_next_step(self) -> None:
        """Words the main button by what it would do now: scroll, or confirm the page."""
        has_more = self._seen.first_unseen() is not None
        self.on.setText(_("Show the rest ▼") if has_more else _("That is right: next"))

    def _go_on(self) -> None:
        if self._seen.scroll_on():  # so that no setting is confirmed before it has been seen
            return
        idle = self._draft.without_effect()
        for key in self.keys:
            if key not in idle:
                self._draft.confirm(key)
        self._turn(1)

    def _turn(self, pages: int) -> None:
        self.step += pages
        self._turned()
        self._show()

    def _show(self) -> None:
        pages = [*(str(each.words) for each in QUESTIONS), _("Which of these rulings are yours?")]
        is_question = self.step < len(pages)
        number = f"{self.step + 1}/{len(pages)}"
        self._question.setText(
            f"{number}　{pages[self.step]}" if is_question else _("Worked examples")
        )
        self.name_next_step()
        self._back.setEnabled(self.step > 0)
        for button in (self._skip, self.on):
            button.setVisible(is_question)
