"""The rule editor's page for the notices and manners that end the wall sheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.note_drafts import notice_lines, notice_problem
from mjcalc.desk.management.rule_draft import RuleDraft
from mjcalc.documents.wall.notices import COMMON_NOTICES, MINORS
from mjcalc.i18n import _
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import column, label, row
from mjcalc.ui.widgets.text_area import TextArea


class NoticesPage(QWidget):
    def __init__(self, draft: RuleDraft, edited: Callable[[], object]) -> None:
        super().__init__()
        self._draft, self._edited = draft, edited
        self.lines = TextArea(draft.notices, least_lines=5)
        self.lines.textChanged.connect(self._take)
        self.problem = label(role="error", wrap=True)
        about = _(
            "Write one notice on each line. They get a page of the wall sheet, "
            "which always starts with this:"
        )
        common = Button(_("Add the usual ones"), self._add_common)
        self.setLayout(
            column(
                row((label(about, "muted", wrap=True), 1), common),
                label(_(MINORS), "heading", wrap=True),
                self.problem,
                self.lines,
            )
        )
        self._show_problem()

    def _add_common(self) -> None:
        own = notice_lines(self.lines.text())
        if missing := [line for line in map(_, COMMON_NOTICES) if line not in own]:
            self.lines.appendPlainText("\n".join(missing))

    def _take(self) -> None:
        self._draft.notices = self.lines.text()
        self._show_problem()
        self._edited()

    def _show_problem(self) -> None:
        refusal = notice_problem(self._draft.notices)
        self.problem.setText(refusal.cause() if refusal else "")
        self.problem.setVisible(refusal is not None)
