"""The standard dialog, and common questions. On a refusal it stays open, with what was typed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count

from PySide6.QtCore import QEventLoop, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QLayout, QScrollArea, QWidget

from mjcalc.i18n import _
from mjcalc.refusal import Cautioned, Refusal
from mjcalc.ui import theme
from mjcalc.ui.widgets.button import ENTER, Button, key_name, press_key
from mjcalc.ui.widgets.fields import NumberField, NumberPad, TextField
from mjcalc.ui.widgets.handlers import Handler, lineage
from mjcalc.ui.widgets.layout import STRETCH, Part, column, fill, label, row

SURROUND = QSize(24, 40)
"""The room left around a dialog for its frame and title bar."""
_TURNS = count(1)


def form(*fields: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(14)
    layout.setVerticalSpacing(6)
    for text, field in fields:
        layout.addRow(label(text, "caption" if text else ""), field)
    return layout


class Dialog(QDialog):
    """A dialog with a title, a body and buttons, and a number pad if it has a number field.

    `confirm` is the main button's caption and handler. The dialog closes once that handler
    succeeds, unless `stays_open`. `others` go at the left of the buttons.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        *body: Part,
        confirm: tuple[str, Handler] | None = None,
        others: Sequence[QWidget] = (),
        width: int = 480,
        tall: bool = False,
        stays_open: bool = False,
    ) -> None:
        super().__init__(parent.window())
        self.is_done = False
        self._turn = 0
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.window().size().expandedTo(theme.SMALLEST_WINDOW) - SURROUND
        self.setMinimumWidth(min(width, room.width()))
        self.setMaximumSize(room)
        self.error = label(role="error", wrap=True)
        buttons = row(
            *others, STRETCH, Button(_("Cancel") if confirm else _("Close"), self.reject, "Esc")
        )
        if confirm:
            verb, handler = confirm
            self.confirm = Button(
                verb, handler if stays_open else self.closing(handler), ENTER, "primary"
            )
            buttons.addWidget(self.confirm)
        content = row((column(*body), 1), gap=16)
        self.setLayout(
            column(
                label(title, "title", wrap=True),
                (content, 1),
                self.error,
                buttons,
                margin=14,
            )
        )
        self.error.hide()
        if tall:
            self.resize(self.minimumWidth(), room.height())
        if self.findChild(NumberField):
            fill(content, [column((NumberPad(), 9), STRETCH)])
        (self.findChild(TextField) or self).setFocus()

    def open(self) -> None:
        """Open the dialog in place of any that is open, which comes back afterwards."""
        for under in self._unfinished():
            under.hide()
        self._turn = next(_TURNS)
        super().open()

    def exec(self) -> int:
        """Wait for the answer. Qt's own wait would end as soon as another dialog hid this one."""
        loop = QEventLoop()
        self.finished.connect(loop.exit)
        self.open()
        return loop.exec()

    def done(self, result: int) -> None:
        self.is_done = True
        super().done(result)
        if waiting := self._unfinished():
            QDialog.open(waiting[-1])  # a subclass's `open` would begin its work again

    def _unfinished(self) -> list["Dialog"]:
        """Return the window's open dialogs, hidden or not, in the order of their opening."""
        dialogs = lineage(self)[-1].findChildren(Dialog)
        return sorted((d for d in dialogs if d._turn and not d.is_done), key=lambda d: d._turn)

    def closing(self, handler: Handler) -> Handler:
        """Wrap a handler so that the dialog closes after it, and a second click does nothing."""

        def run() -> None:
            if not self.is_done:
                handler()
                self.accept()

        return run

    def refuse(self, refusal: Refusal) -> None:
        self.error.setText(": ".join([*refusal.places, refusal.cause()]))
        self.error.show()
        self._grow_to_fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._grow_to_fit()

    def _grow_to_fit(self) -> None:
        layout = self.layout()
        assert layout
        layout.activate()
        self.resize(self.width(), max(self.height(), layout.minimumHeightForWidth(self.width())))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if owner := self.parent():
            QApplication.sendEvent(owner, event)  # the window hides the key hints

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self.findChild(QScrollArea)
        if page and key_name(event) in ("Up", "Down", "PgUp", "PgDown"):
            page.keyPressEvent(event)
        elif not press_key(self, event):
            super().keyPressEvent(event)


def ask(parent: QWidget, title: str, explanation: str, verb: str, handler: Handler) -> None:
    Dialog(parent, title, label(explanation, wrap=True), confirm=(verb, handler)).open()


def ask_to_confirm(parent: QWidget, warning: Refusal, handler: Handler) -> None:
    """Show a warning, and run `handler` if the clerk goes on. A caution shows only on request."""

    def go_on() -> None:
        dialog.accept()
        handler()

    # Not on Enter, which the clerk has just pressed and may press again unread.
    anyway = Button(_("It is right: go on"), go_on, "Y", "danger")
    words = label(warning.cause(), "warning", wrap=True)
    others = [anyway]
    if isinstance(warning, Cautioned):
        anyway.setText(_("Go on even so"))
        words.setText(_("There is a note on a customer. Read it out of their sight."))
        others.insert(0, Button(_("Read it"), lambda: words.setText(warning.cause()), "R"))
    dialog = Dialog(parent, _("Please check"), (words, 1), others=others, width=620)
    dialog.setMinimumHeight(130 + 24 * (2 + warning.cause().count("\n")))
    dialog.open()


def ask_reason(
    parent: QWidget,
    title: str,
    explanation: str,
    verb: str,
    handler: Callable[[str], object],
    *extra: Part,
    given: str = "",
    width: int = 480,
) -> None:
    reason = TextField(given, _("Reason"))
    usual = (_("Entry mistake"), _("Customer's request"), _("Shop's decision"))
    Dialog(
        parent,
        title,
        label(explanation, wrap=True),
        reason,
        usual_reasons(reason, usual),
        *extra,
        confirm=(verb, lambda: handler(reason.text())),
        width=width,
    ).open()


def usual_reasons(field: TextField, reasons: Iterable[str]) -> QLayout:
    """Return a row of buttons that each fill in `field`, for a desk without a keyboard."""

    def give(text: str) -> None:
        field.setText(text)
        field.setFocus()  # so that Enter confirms

    return row(*(Button(text, partial(give, text)) for text in reasons))
