"""A player's card at a settlement: place, score, how the result came about, chips and payment."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from mjcalc.desk.floor.marks import Mark
from mjcalc.documents.figures import Signed, Tenths
from mjcalc.documents.narration import place_name
from mjcalc.documents.papers.slip import place_cell
from mjcalc.game.settlement import Standing
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.games.seat_card import CHAIR_KEYS
from mjcalc.ui.widgets.badges import draw_marks
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, Part, column, label, narrow, row, say
from mjcalc.ui.widgets.painted import CENTRE, RIGHT, draw_text


class NameButton(Button):
    """The top of a card: the seat's wind, the name and the place, over any large figure."""

    def __init__(self, chair: int, handler: Handler) -> None:
        super().__init__("", handler, CHAIR_KEYS[chair], "tile")
        self._wind = self._place = self._figure = ""
        self._is_top = self._is_target = False
        narrow(self)

    def show_player(
        self, wind: str, name: str, rank: int | None, figure: str | None, is_target: bool
    ) -> None:
        """Show `figure` large below the name, or with None leave that room to a field."""
        self._wind, self._place, self._figure = wind, place_name(rank) if rank else "", figure or ""
        self._is_top, self._is_target = rank == 1, is_target
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{self._place} {self._figure}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if is_target else Qt.FocusPolicy.NoFocus)
        height = theme.sizes.tap + (0 if figure is None else theme.sizes.score_type * 3 // 2)
        if height != self.minimumHeight():
            self.setStyleSheet(f"min-height: {height}px; max-height: {height}px")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, top = "red" if self._is_top else "ink", theme.sizes.tap
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_target:
                painter.setPen(
                    QPen(
                        theme.colour(
                            "gold" if self.hasFocus() else "felt" if self._place else "edge"
                        ),
                        2,
                    )
                )
                painter.setBrush(theme.colour("mint" if self._place else "card"))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 8, 8)
            line = QRect(6, 0, self.width() - 12, top)
            draw_marks(painter, line, [Mark(self._wind)], 12)
            size = theme.sizes.title_type - (2 if self.width() > 200 else 3)
            taken = (
                0
                if self._is_target
                else draw_text(painter, line, self._place, size, ink, RIGHT, True)
            )
            draw_text(
                painter, line.adjusted(26, 0, -taken - 4, 0), self.accessibleName(), size, bold=True
            )
            below = QRect(6, top - 4, self.width() - 12, self.height() - top)
            if self._is_target and not self._place:
                draw_text(painter, below, _("Tap"), 16, "faint", CENTRE)
            elif self._is_target:
                draw_text(painter, below, self._place, theme.sizes.score_type, ink, CENTRE, True)
            else:
                draw_text(
                    painter, below, self._figure, theme.sizes.score_type, "ink", RIGHT, True, False
                )
            self.paint_key(painter)


def _flush_right(role: str, wrap: bool = False) -> QLabel:
    made = label(role=role, wrap=wrap)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class PlayerCard(QFrame):
    """`score`, `chips` and `mark` are the fields and the button of a result that is being typed."""

    def __init__(
        self,
        name: NameButton,
        pay: QWidget,
        score: Part = None,
        chips: Part = None,
        mark: Part = None,
    ) -> None:
        super().__init__()
        self.name = name
        self._result, self._parts = _flush_right("figure"), _flush_right("detail", wrap=True)
        self._chips, self._before = _flush_right("detail", wrap=True), _flush_right("was")
        self._is_typed = chips is not None
        for two_lines in (self._parts, self._chips):
            two_lines.setFixedHeight(36)
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        result = row(*filter(None, [mark]), (self._result, 1), gap=2)
        parts = (name, score, result, self._parts, chips, self._chips, self._before)
        layout = column(*filter(None, parts), STRETCH, pay, gap=2)
        layout.setContentsMargins(6, 4, 6, 6)
        self.setLayout(layout)

    def show_standing(
        self,
        standing: Standing | None,
        parts: list[str],
        entered: int,
        added: list[str],
        before: Standing | None,
    ) -> None:
        """Show a seat's figures, with the `parts` of its result. `before` is what they correct.

        `entered` are its chips from the hands or the result, and `added` the rest, by cause.
        """
        points = standing.points if standing else None
        say(
            self._result,
            " " if points is None else str(Tenths(points)),
            "loss" if points and points < 0 else "figure",
        )
        self._parts.setText(_unbroken(parts))
        total = (
            f"{_('Chips')} {Signed(standing.chips)}"
            if standing and (standing.chips or added)
            else ""
        )
        if added:
            if entered and not self._is_typed:
                added = [f"{_('Entered')} {Signed(entered)}", *added]
            words = _("{added} makes {total}").format(
                added=_unbroken(added), total=_unbroken([total])
            )
            say(self._chips, words, "detail")
        else:
            say(self._chips, "" if self._is_typed else total, "detail")
        was = [place_cell(before)] if before else []
        if before and before.points is not None:
            was.append(str(Tenths(before.points)))
        self._before.setText(" ".join([_("Before"), *was]) if was else "")
        self._before.setVisible(bool(was))


def _unbroken(parts: list[str]) -> str:
    """Join parts so that a line breaks only between them."""
    return "  ".join("\u2060".join(part.replace(" ", "\u00a0")) for part in parts)
