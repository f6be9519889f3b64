"""The tile picker's rack: the tiles entered so far, which a tap takes back, and the waits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from mjcalc.desk.games.drafts.tile_draft import TileDraft
from mjcalc.hand.holding import MELD_NAMES
from mjcalc.hand.tiles import NORTH, Tile
from mjcalc.i18n import _
from mjcalc.ui.games.tiles.faces import Face
from mjcalc.ui.games.tiles.tile_button import TileButton
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import STRETCH, Part, column, holder, label, row

Edit = Callable[[Callable[[TileDraft], object]], None]


def rack(draft: TileDraft, edit: Edit) -> QWidget:
    def shown(face: Face, part: str, index: int = 0) -> TileButton:
        return TileButton(face, partial(edit, partial(TileDraft.remove, part=part, index=index)))

    def group(caption: str, *tiles: Part) -> list[QLayout]:
        return [row(label(caption + " "), *tiles, gap=0)] if tiles else []

    def listed(part: str) -> list[TileButton]:
        return [shown(face, part, index) for index, face in enumerate(getattr(holding, part))]

    def turned(part: str) -> list[TileButton]:
        return [shown("plain", part) for _flower in range(getattr(holding, part))]

    holding = draft.holding
    hand: list[QLayout] = [row(*listed("concealed"), gap=0)]
    if draft.has_win:
        hand += group(
            _("Tsumo") if draft.situation.tsumo else _("Ron"), shown(holding.win or "wild", "win")
        )
    for number, meld in enumerate(holding.melds):
        tiles = [
            TileButton(tile, partial(edit, partial(TileDraft.recolour, meld=number, index=index)))
            for index, tile in enumerate(meld.tiles)
        ]
        take_back = partial(edit, partial(TileDraft.remove, part="melds", index=number))
        hand.append(
            row(*tiles, Button(f"{MELD_NAMES[meld.kind]}\n×", take_back, role="small"), gap=0)
        )
    waits = [
        TileButton(tile, partial(edit, partial(TileDraft.win_on, tile=tile)))
        for tile in draft.waits()
    ]
    extras = [
        *group(_("Waits"), *waits),
        *group(_("Dora indicators"), *listed("dora"), *turned("dora_flowers")),
        *group(_("Ura indicators"), *listed("ura"), *turned("ura_flowers")),
        *group(
            _("Extracted"),
            *(shown(Tile(NORTH), "north") for _north in range(holding.north)),
            *listed("flowers"),
        ),
    ]
    lines = [holder(row(*groups, STRETCH, gap=10), "tiles") for groups in (hand, extras)]
    return holder(column(*lines, gap=2, margin=4), "felt")
