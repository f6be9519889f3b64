"""A field for a date, which is typed or picked from a calendar."""

from contextlib import suppress
from datetime import date

from PySide6.QtCore import QDate, QEvent, QLocale, QObject, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QCalendarWidget, QFrame, QTableView

from mjcalc.desk.core.typed import DAYS, typed_day
from mjcalc.i18n import language
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.button import ENTER, Button, key_name
from mjcalc.ui.widgets.fields import LatinField, is_letter
from mjcalc.ui.widgets.handlers import Handler, attempt
from mjcalc.ui.widgets.layout import STRETCH, column, label, row

_CALENDAR_SIZE = 350, 340


def _qt_day(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


class _Calendar(QFrame):
    """A pop-up calendar with its own bar: Qt's has tiny year arrows, which its days lag behind."""

    def __init__(self, field: "DayField", day: date) -> None:
        super().__init__(field, Qt.WindowType.Popup)
        self._field, self._month = field, label(role="heading")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        days = QCalendarWidget()
        days.setLocale(QLocale(language()))
        days.setNavigationBarVisible(False)
        days.setVerticalHeaderFormat(days.VerticalHeaderFormat.NoVerticalHeader)
        days.setDateEditEnabled(False)
        days.setDateRange(*map(_qt_day, DAYS))
        days.setSelectedDate(_qt_day(day))
        days.clicked.connect(self._pick)
        days.activated.connect(self._pick)
        days.currentPageChanged.connect(self._name_month)
        for view in days.findChildren(QTableView):
            view.installEventFilter(self)
        bar = row(
            Button("≪", days.showPreviousYear),
            Button("◀", days.showPreviousMonth),
            STRETCH,
            self._month,
            STRETCH,
            Button("▶", days.showNextMonth),
            Button("≫", days.showNextYear),
            gap=2,
        )
        self.setLayout(column(bar, (days, 1), gap=2, margin=4))
        self.setFixedSize(*_CALENDAR_SIZE)
        self.setFocusProxy(days)
        self._name_month(day.year, day.month)
        under = field.mapToGlobal(field.rect().bottomLeft())
        corner = self.screen().availableGeometry().bottomRight() - QPoint(*_CALENDAR_SIZE)
        self.move(min(under.x(), corner.x()), min(under.y(), corner.y()))

    def _name_month(self, year: int, month: int) -> None:
        self._month.setText(f"{year}/{month:02}")

    def _pick(self, day: QDate) -> None:
        self.close()
        self._field.setText(day.toString("yyyy/MM/dd"))
        self._field.finish()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Close on Esc or on a digit, which goes to the field so that a date can still be typed."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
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
    """A date field. Pressing anything else applies what was typed, so figures match the date."""

    def __init__(self, day: date, weekday: bool = True, earliest: date | None = None) -> None:
        """Show `day`. With `earliest`, a date typed without its year is the next such date."""
        super().__init__()
        self._earliest = earliest
        self._format = "yyyy/MM/dd" + " (ddd)" * weekday
        self._picked: Handler | None = None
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

    def on_pick(self, handler: Handler) -> None:
        self._picked = handler

    def commit(self) -> bool:
        """Apply the typed date, and return whether the handler that was pressed may go on.

        In a form (no `on_pick`) it waits for the focus to go, as the pad may still be typing.
        """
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
        return taken and QApplication.activeModalWidget() is in_front  # or a progress dialog opened

    def _tidy(self) -> None:
        with suppress(Refusal):  # its form refuses it when it is saved
            self._show(self.value())

    def finish(self) -> None:
        """End the editing: give the keys back to the screen, or go on to a form's next field."""
        self.commit()
        if self._picked:
            self.clearFocus()
        else:
            self._tidy()
            self.focusNextChild()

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
