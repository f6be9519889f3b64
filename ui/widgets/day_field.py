"""A day, typed or picked from a calendar."""

from contextlib import suppress
from datetime import date

from PySide6.QtCore import QDate, QEvent, QLocale, QObject, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QCalendarWidget, QTableView

from mjcalc.desk.typed import DAYS, typed_day
from mjcalc.i18n import language
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.actions import Action, attempt
from mjcalc.ui.widgets.button import ENTER, key_name
from mjcalc.ui.widgets.fields import LatinField, is_letter

_CALENDAR_SIZE = 350, 340


def _qt_day(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


class _Calendar(QCalendarWidget):
    def __init__(self, field: "DayField", day: date) -> None:
        super().__init__(field)
        self._field = field
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLocale(QLocale(language()))
        self.setVerticalHeaderFormat(self.VerticalHeaderFormat.NoVerticalHeader)
        self.setDateEditEnabled(False)
        self.setDateRange(*map(_qt_day, DAYS))
        self.setSelectedDate(_qt_day(day))
        self.setFixedSize(*_CALENDAR_SIZE)
        self.clicked.connect(self._pick)
        self.activated.connect(self._pick)
        for days in self.findChildren(QTableView):
            days.installEventFilter(self)
        under = field.mapToGlobal(field.rect().bottomLeft())
        corner = self.screen().availableGeometry().bottomRight() - QPoint(*_CALENDAR_SIZE)
        self.move(min(under.x(), corner.x()), min(under.y(), corner.y()))

    def _pick(self, day: QDate) -> None:
        self.close()
        self._field.setText(day.toString("yyyy/MM/dd"))
        self._field.finish()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Whoever clicked the field in order to type can do so."""
        is_key = event.type() == QEvent.Type.KeyPress and isinstance(watched, QTableView)
        if is_key and isinstance(event, QKeyEvent):
            if key_name(event).isdigit():
                self.close()
                self._field.setText(key_name(event))
                return True
            if key_name(event) == "Esc":
                self._leave()
                return True
        return super().eventFilter(watched, event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.rect().contains(event.position().toPoint()):
            self._leave()

    def _leave(self) -> None:
        self.close()
        self._field.finish()


class DayField(LatinField):
    """What is typed counts as soon as anything else is pressed, so no figure is of another day."""

    def __init__(self, day: date, weekday: bool = True, earliest: date | None = None) -> None:
        """With `earliest`, 1/5 is the next 5 January."""
        super().__init__()
        self._earliest = earliest
        self._format = "yyyy/MM/dd" + " (ddd)" * weekday
        self._picked: Action | None = None
        self.setFixedWidth(180 if weekday else 132)
        self._show(day)

    def _show(self, day: date) -> None:
        self._day, self._shown = day, QLocale(language()).toString(_qt_day(day), self._format)
        self.setText(self._shown)

    def set_day(self, day: date) -> None:
        if day != self._day:  # a refresh leaves what is being typed
            self._show(day)

    def value(self) -> date:
        return typed_day(self.text(), self._earliest or self._day, ahead=bool(self._earliest))

    def on_pick(self, action: Action) -> None:
        self._picked = action

    def commit(self) -> bool:
        """In a form it waits for the focus to go, as the number pad may still be typing."""
        picked, typed, taken = self._picked, self.text(), False
        if not picked or typed == self._shown:
            return True

        def take() -> None:
            nonlocal taken
            self._show(typed_day(typed, self._day))
            picked()
            taken = True

        in_front = QApplication.activeModalWidget()
        self._show(self._day)
        attempt(self, take)
        return taken and QApplication.activeModalWidget() is in_front  # or it is still adding up

    def _tidy(self) -> None:
        with suppress(Refusal):  # its form refuses it when it is saved
            self._show(self.value())

    def finish(self) -> None:
        """The screen gets its keys back."""
        self.commit()
        if self._picked:
            self.clearFocus()
        else:
            self._tidy()
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self._picked:
            self._tidy()
        super().focusOutEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        calendar = _Calendar(self, self._day)
        calendar.show()
        calendar.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if self._picked and name in (ENTER, "Esc"):
            if name == "Esc":
                self._show(self._day)
            self.finish()
        elif is_letter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)
