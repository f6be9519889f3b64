"""The page for entering one win of the current hand by its tiles."""

from functools import partial
from typing import TYPE_CHECKING

from mjcalc.documents.narration import wind_name
from mjcalc.i18n import _
from mjcalc.ui.games.game_page import GamePage
from mjcalc.ui.games.tiles.picker import TilePicker
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.layout import STRETCH, column, label, row

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


class TilesPage(GamePage):
    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        play = view.play
        tiles = play.draft.tile_draft(play.base.state)
        self.picker = TilePicker(tiles)
        self.use = Button(_("Use this hand"), self._use, ENTER, "primary")
        facts = [
            view.names[play.draft.win["seat"]],
            _("{wind} seat").format(wind=wind_name(tiles.situation.seat_wind)),
            _("Tsumo") if tiles.situation.tsumo else _("Ron"),
            _("Riichi") if tiles.in_riichi else _("No riichi"),
        ]
        back = Button(_("Back"), partial(view.cover_with, None), "Esc")
        self.setLayout(
            column(
                (self.picker, 1),
                row(back, label("　".join(facts), "heading"), STRETCH, self.use, gap=16),
                gap=4,
            )
        )
        self.picker.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.use.setEnabled(self.picker.value is not None)

    def take_focus(self) -> None:
        self.picker.typed.setFocus()

    def _use(self) -> None:
        self.view.play.draft.take_tiles(self.picker.draft)
        self.view.cover_with(None)
