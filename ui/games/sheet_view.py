"""The game sheet as the window draws it: a column for each chair, with the top circled."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen

from mjcalc.desk.floor.marks import Mark, Tone
from mjcalc.desk.records import SheetRow
from mjcalc.documents.figures import Money, Tenths, shown
from mjcalc.documents.model import Grid
from mjcalc.documents.papers.game_sheet import (
    DITTO,
    chair_name,
    chips_words,
    ending_words,
    row_note,
)
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.badges import draw_marks
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.painted import CENTRE, RIGHT, draw_text

_LEADING = 3
"""The columns before the chairs: the game's number, its table and its end."""


class SheetView(GridView):
    def __init__(self, opens: Callable[[int], object]) -> None:
        self._rows: Sequence[SheetRow] = ()
        super().__init__(opens=opens, empty=_("No game has ended on this day."))
        self._is_at_end = True
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_end)

    def _scrolled(self, value: int) -> None:
        self._is_at_end = value == self.verticalScrollBar().maximum()

    def _keep_to_end(self, _least: int, most: int) -> None:
        """Keep the newest game in sight, unless the clerk has scrolled up."""
        if self._is_at_end:
            self.verticalScrollBar().setValue(most)

    def show_rows(self, rows: Sequence[SheetRow], with_fees: bool, person: int | None) -> None:
        """Show games. With `person`, the fees are theirs alone."""
        self._rows, chairs = rows, max((len(row.seats) for row in rows), default=0)
        with_fees = with_fees and any(row.fees for row in rows)
        is_one_table = len({row.table for row in rows}) == 1
        lines = [
            (
                str(row.number),
                row.table,
                ending_words(row),
                *(
                    chair_name(rows, index, chair) if is_one_table else seat.person.shown
                    for chair, seat in enumerate(row.seats)
                ),
                *[""] * (chairs - len(row.seats)),
                Money(sum(s.fees for s in row.seats if person in (None, s.person.id)))
                if with_fees and row.status
                else "",
                row_note(row),
            )
            for index, row in enumerate(rows)
        ]
        names = (_("Chair {number}").format(number=chair + 1) for chair in range(chairs))
        heads = ("No.", _("Table"), _("Ended"), *names, _("Fees") * with_fees, "")
        self.show_grid(Grid(lines, heads, links=[row.game for row in rows]))

    def fit_columns(self) -> None:
        """Give the chairs all the width that the other columns leave."""
        chairs = range(_LEADING, len(self.wanted) - 2)
        spare = self.viewport().width() - sum(
            w for at, w in enumerate(self.wanted) if at not in chairs
        )
        for column, width in enumerate(self.wanted):
            self.setColumnWidth(column, spare // len(chairs) if column in chairs else width)

    def paint_cells(self, painter: QPainter, row: int, columns: list[tuple[int, int]]) -> None:
        own, cells = self._rows[row], self.grid.rows[row]
        top, height = self.rowViewportPosition(row), self.rowHeight(row)
        boxes = [QRect(left, top, width, height) for left, width in columns]
        if not own.status:
            painter.fillRect(0, top, self.viewport().width(), height - 1, theme.colour("mint"))
        ink = "faint" if own.status == "voided" else "ink"
        for box, cell, colour in zip(boxes, cells, ("muted", ink, ink), strict=False):
            draw_text(painter, box, shown(cell), 15, colour)
        for box, name, seat in zip(boxes[_LEADING:], cells[_LEADING:], own.seats, strict=False):
            painter.fillRect(box.left() - 9, top, 1, height, theme.colour("sand"))
            _draw_place(painter, QRect(box.left() - 2, box.center().y() - 12, 25, 25), seat.rank)
            points = "" if seat.points is None else str(Tenths(seat.points))
            chips, lift = chips_words(seat), 7 if seat.chips and points else 0
            colour = "red" if (seat.points or 0) < 0 else ink
            taken = max(
                draw_text(painter, box.translated(0, -lift), points, 16, colour, RIGHT),
                draw_text(painter, box.translated(0, lift * 3 // 2), chips, 12, "muted", RIGHT),
            )
            room = box.adjusted(30, 0, -taken - 4, 0)
            room.setLeft(room.left() + 4 + draw_text(painter, room, str(name), 16, ink))
            if seat.by_staff and name != DITTO and room.width() > 34:
                draw_marks(painter, room, [Mark(_("Staff seat"))])
        draw_text(painter, boxes[-2], shown(cells[-2]), 15, ink, RIGHT)
        if note := str(cells[-1]):
            tone: Tone = (
                "alert" if own.status != "settled" else "notice" if own.is_corrected else "good"
            )
            draw_marks(painter, boxes[-1].adjusted(-4, 0, 6, 0), [Mark(note, tone)])


def _draw_place(painter: QPainter, box: QRect, rank: int | None) -> None:
    if rank == 1:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("red"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(box)
    draw_text(painter, box, str(rank or ""), 16, "red" if rank == 1 else "ink", CENTRE, True)
