"""The tile picker and the hand's value beside it, for a game and for the calculator alike."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from mjcalc.desk.games.drafts.tile_draft import Target, TileDraft
from mjcalc.documents.papers import hand_sheet
from mjcalc.hand.holding import MELD_NAMES
from mjcalc.hand.names import yaku_name
from mjcalc.hand.record import Flag
from mjcalc.hand.scoring import HandValue
from mjcalc.hand.tile_set import flower_set, tile_set
from mjcalc.hand.tiles import NORTH, Tile
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.games.tiles.faces import Face
from mjcalc.ui.games.tiles.rack import rack
from mjcalc.ui.games.tiles.tile_button import KEY_WIDTH, TileButton
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import LatinField
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Slot,
    card,
    column,
    grid,
    label,
    row,
    say,
    scrolled,
)

_NAME_LETTERS = 5
"""The most of the wild tile's name that its label shows. More would part the rows of tiles."""


def _target_name(target: Target) -> str:
    names = {"hand": _("Concealed"), "dora": _("Dora indicators"), "ura": _("Ura indicators")}
    return names.get(target) or str(MELD_NAMES[target])  # type: ignore[index]


def _aim(target: Target, draft: TileDraft) -> None:
    draft.target = target


def _toggle(flag: Flag, draft: TileDraft) -> None:
    draft.flags ^= {flag}


class TilePicker(QWidget):
    changed = Signal()

    def __init__(self, draft: TileDraft) -> None:
        super().__init__()
        self.draft = draft
        self.value: HandValue | None = None
        self._mistyped: Refusal | None = None
        self.typed = LatinField(draft.text, _("Or type: 234p067p11s55z5z p777z d3p"))
        self.typed.setToolTip(
            _(
                "c chi, p pon, k kan, a closed kan, d dora, u ura, "
                "g gold, b blue, w rainbow, x red, n north"
            )
        )
        self.typed.textEdited.connect(self._read_typed)
        self.keys = {
            tile: self._key(tile, partial(TileDraft.tap, tile=tile))
            for tile in tile_set(draft.profile)
        }
        self.flowers = {
            flower: self._key(flower, partial(TileDraft.extract, flower=flower))
            for flower in flower_set(draft.profile)
        }
        self.north = self._key(Tile(NORTH), partial(TileDraft.extract, flower=None))
        self.wild = self._key("wild", partial(TileDraft.win_on, tile=None))
        self.turned_flower = self._key("plain", TileDraft.turn_flower)
        for key in (*self.flowers.values(), self.north, self.turned_flower):
            key.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rack, self._yaku, self._choices = Slot(), Slot(), Slot()
        self._rack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._targets: dict[Target, Button] = {}
        self._flags: dict[Flag, Button] = {}
        self._target_row = Slot()
        self.typed.setMinimumWidth(120)
        self.verdict, self.detail = label(wrap=True), label(role="muted", wrap=True)
        back = Button("←", partial(self.edit, TileDraft.step_back), role="small")
        clear = Button(_("Clear"), partial(self.edit, TileDraft.clear), role="small")
        yaku = scrolled(column(self._yaku))
        yaku.setMinimumHeight(24)  # it scrolls, so it gives way to the verdict
        result = card((yaku, 1), self.detail, self.verdict)
        picker = column(self._target_row, self._key_grid(), STRETCH, self._choices, gap=3)
        self.setLayout(
            column(
                self._rack,
                (
                    row(
                        picker,
                        (column(row((self.typed, 1), back, clear, gap=4), (result, 1), gap=4), 1),
                        gap=12,
                    ),
                    1,
                ),
                gap=4,
            )
        )
        self.refresh()

    def _key(self, face: Face, change: Callable[[TileDraft], object]) -> TileButton:
        return TileButton(face, partial(self.edit, change), KEY_WIDTH)

    def _key_grid(self) -> QLayout:
        profile = self.draft.profile
        extracted: list[QWidget] = [
            *([self.north] if profile.tiles.north_dora != "off" else []),
            *self.flowers.values(),
        ]
        extras: list[QWidget] = [label(_("Extracted"), "muted"), *extracted] if extracted else []
        if self.flowers and profile.tiles.flower_indicator:
            extras += [label(_("Turned"), "muted"), self.turned_flower]
        if profile.tiles.wild != "off":
            name = profile.tiles.wild_name[:_NAME_LETTERS] or _("Wild")
            extras += [label(name, "muted"), self.wild]
        suits = ("m", "p", "s", "z") if profile.game.players == 4 else ("p", "s", "mz", "")
        lines: list[list[QWidget]] = [
            [key for tile, key in self.keys.items() if tile.suit in suit] for suit in suits
        ]
        lines[-1] += extras
        layout = grid([], max(map(len, lines)), 2)  # so that all shrink alike in a small window
        for down, line in enumerate(lines):
            for across, cell in enumerate(line):
                layout.addWidget(cell, down, across)
        return row(layout, STRETCH)

    def edit(self, change: Callable[[TileDraft], object]) -> None:
        change(self.draft)
        self._mistyped = None
        self.typed.setText(self.draft.text)
        self.refresh()

    def _read_typed(self, text: str) -> None:
        self._mistyped = None
        try:
            self.draft.type(text)
        except Refusal as refusal:
            self._mistyped = refusal
        self.refresh()

    def refresh(self) -> None:
        draft = self.draft
        self._show_choices()
        for tile, key in self.keys.items():
            key.setEnabled(draft.can_tap(tile))
        for flower, key in self.flowers.items():
            key.setEnabled(draft.has_flower_left(flower))
        self.turned_flower.setEnabled(draft.can_turn_flower())
        self.north.setEnabled(draft.can_extract_north())
        self.wild.setEnabled(draft.can_be_wild())
        self._rack.put(rack(draft, self.edit))
        self._show_value()
        self.changed.emit()

    def _show_choices(self) -> None:
        draft = self.draft
        if list(self._targets) != draft.targets() or list(self._flags) != draft.flag_choices():
            self._targets = {
                target: Button(
                    _target_name(target), partial(self.edit, partial(_aim, target)), role="small"
                )
                for target in draft.targets()
            }
            self._flags = {
                flag: Button(
                    yaku_name(flag), partial(self.edit, partial(_toggle, flag)), role="small"
                )
                for flag in draft.flag_choices()
            }
            self._target_row.put(row(*self._targets.values(), gap=4))
            self._choices.put(row(*self._flags.values(), STRETCH, gap=4))
        for target, button in self._targets.items():
            button.choose(target == draft.target)
        for flag, button in self._flags.items():
            button.choose(flag in draft.flags)

    def _show_value(self) -> None:
        draft, refusal, self.value = self.draft, self._mistyped, None
        try:
            self.value = None if refusal else draft.value()
        except Refusal as impossible:
            refusal = impossible
        if (value := self.value) is None:
            say(
                self.verdict,
                refusal.cause() if refusal else draft.missing(),
                "error" if refusal else "prompt",
            )
            self.detail.clear()
            self._yaku.put(column())
            return
        lines = [
            label(f"{name}　{han}", "preview", wrap=True)
            for name, han in hand_sheet.yaku_grid(value).rows
        ]
        self._yaku.put(column(grid(lines, 2, 2), STRETCH))
        notes = [
            _("{wild} counts as {tile}.").format(
                wild=draft.profile.tiles.wild_words, tile=Tile(value.win)
            )
            if draft.wild
            else "",
            hand_sheet.fu_words(value, draft.profile),
            ""
            if draft.holding.dora or draft.holding.dora_flowers
            else _("No dora indicator has been entered."),
        ]
        self.detail.setText("\n".join(filter(None, notes)))
        words = (
            say_it(value, draft.situation, draft.profile)
            for say_it in (hand_sheet.verdict, hand_sheet.chips_words)
        )
        say(self.verdict, "\n".join(filter(None, words)), "title")
