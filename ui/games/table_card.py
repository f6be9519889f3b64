"""A table's card on the rail of the tables screen: a button that sums up its state."""

from dataclasses import dataclass

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from mjcalc.desk.floor.table_words import table_flag, table_state
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.documents.figures import duration
from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.painted import RIGHT, draw_text


@dataclass(frozen=True)
class Summary:
    name: str = ""
    state: str = ""
    lines: tuple[str, ...] = ()
    flag: str = ""


def summarise(status: TableStatus) -> Summary:
    if status.table.is_free:
        return Summary(status.name, table_state(status))
    timed = duration(status.minutes) if status.is_playing or status.table.rental else ""
    rules = "" if status.table.rental or not status.profile else status.profile.title
    names = " ".join(visit.person.shown for visit in status.players if visit)
    if status.table.rental:
        names = status.table.rental.plan.name
    return Summary(
        status.name, table_state(status), (f"{timed}  {rules}".strip(), names), table_flag(status)
    )


class TableCard(Button):
    def __init__(self, action: Action) -> None:
        super().__init__("", action, role="tile")
        self.summary = Summary()

    def show_summary(self, summary: Summary) -> None:
        if summary == self.summary:
            return
        if len(summary.lines) != len(self.summary.lines) or not self.summary.name:
            height = 46 + 16 * len(summary.lines)
            self.setStyleSheet(f"min-height: {height}px; max-height: {height}px")
        self.summary = summary
        self.setAccessibleName(summary.name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        summary, chosen = self.summary, self.isChecked()
        strong, soft = ("card", "mint") if chosen else ("ink", "muted")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(
                    theme.colour("gold" if self.hasFocus() else "line"), 3 if self.hasFocus() else 1
                )
            )
            painter.setBrush(
                theme.colour("felt" if chosen else "card" if summary.lines else "paper")
            )
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            line = QRect(12, 6 if summary.lines else 10, self.width() - 24, 26)
            taken = draw_text(
                painter,
                line,
                summary.state,
                15,
                "card" if chosen else "felt" if summary.lines else "muted",
                RIGHT,
            )
            draw_text(
                painter, line.adjusted(0, 0, -taken - 6, 0), summary.name, 18, strong, bold=True
            )
            for number, text in enumerate(summary.lines):
                line = QRect(12, 32 + 20 * number, self.width() - 24, 20)
                taken = (
                    0
                    if number
                    else draw_text(
                        painter, line, summary.flag, 13, "cream" if chosen else "red", RIGHT, True
                    )
                )
                draw_text(painter, line.adjusted(0, 0, -taken, 0), text, 13, soft)
