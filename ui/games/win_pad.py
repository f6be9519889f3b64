"""The pad for a win's value: han, fu, yakuman, chips, and what else the rules allow."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.games.drafts.hand_draft import HandDraft
from mjcalc.documents.narration import limit_name
from mjcalc.game.state import State
from mjcalc.hand.names import yaku_name
from mjcalc.i18n import _
from mjcalc.points.worth import limit_han, yakuman_worth
from mjcalc.rules.profile import Profile
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, column, grid, holder, label, row

Edit = Callable[[Callable[[HandDraft], object]], None]
_FU_KEYS = {25: ".", 100: "0", 110: "1"}


def _han_face(han: int, profile: Profile) -> tuple[str, str]:
    """Return the label and the shortcut key of the button for this many han."""
    for (limit, least), key in zip(limit_han(profile.payments).items(), "56890", strict=False):
        if han == least:
            return _("Counted") if limit == "yakuman" else limit_name(limit), key
    return _("{han} han").format(han=han), str(han)


def _add_chips(change: int, draft: HandDraft) -> None:
    draft.win["chips"] = max(0, draft.win.get("chips", 0) + change)


def _next_yakuman(draft: HandDraft) -> None:
    """Add one yakuman to the win, going back to one after the most that the rules allow."""
    most = yakuman_worth(6, draft.profile.payments).yakuman
    draft.set_value(yakuman=draft.win.get("yakuman", 0) % most + 1)


def _next_covered(multiple: int, draft: HandDraft) -> None:
    """Lower by one how many yakuman the liable player covers, going back to all after one."""
    draft.win["liable_yakuman"] = (draft.win.get("liable_yakuman", multiple) - 2) % multiple + 1


def _add_winner(draft: HandDraft) -> None:
    draft.picking = None if draft.picking == "winner" else "winner"


class WinPad(QWidget):
    def __init__(
        self, draft: HandDraft, edit: Edit, enter_tiles: Handler, state: Callable[[], State]
    ) -> None:
        super().__init__()
        self._edit, self._state, self._draft = edit, state, draft

        def button(
            text: str, change: Callable[[HandDraft], object], key: str = "", role: str = "pad"
        ) -> Button:
            return Button(text, partial(edit, change), key, role)

        self._han = {
            han: button(_han_face(han, draft.profile)[0], partial(HandDraft.set_value, han=han))
            for han in draft.han_choices()
        }
        self._fu = {
            fu: button(str(fu), partial(HandDraft.set_fu, fu=fu)) for fu in draft.fu_choices()
        }
        self._yakuman = button("", _next_yakuman, "Y")
        self._named = Button(_("By name"), self._offer_yakuman, "I", "small")
        self._tiles = Button(_("Tiles"), enter_tiles, "T", "pad")
        self._winter = Button(_("Winter"), self._offer_alice, "V")
        self._chips = label(wrap=True)
        self._fewer, self._more = (
            button("−", partial(_add_chips, -1), "-", "small"),
            button("＋", partial(_add_chips, 1), "+", "small"),
        )
        self._another = button(_("Another ron"), _add_winner, "X", "")
        self._liable = button(_("Liability"), HandDraft.toggle_liable, "P", "")
        self._covered = button("", lambda d: _next_covered(d.yakuman_count(state()), d), "", "")
        self._summer = button(
            _("Summer"), lambda d: d.win.update(summer=not d.win.get("summer")), "U", ""
        )
        self._has_seasons = draft.profile.tiles.flowers == "seasons"
        fu_row = holder(
            row(
                label(_("Fu"), "muted"),
                (grid(self._fu.values(), max(1, len(self._fu)), 3), 1),
                gap=6,
            )
        )
        extras = row(
            self._fewer,
            self._chips,
            self._more,
            STRETCH,
            self._summer,
            self._winter,
            self._covered,
            self._liable,
            self._another,
            gap=6,
        )
        self.setLayout(
            column(
                grid([*self._han.values(), self._yakuman, self._named, self._tiles], 6, 4),
                fu_row,
                extras,
                STRETCH,
                gap=4,
            )
        )
        fu_row.setVisible(bool(self._fu))

    def _offer_yakuman(self) -> None:
        names = self._draft.yakuman_choices(self._state())
        pop_menu(
            self._named,
            [
                (
                    yaku_name(name),
                    partial(self._edit, partial(HandDraft.name_yakuman, yakuman=name)),
                )
                for name in names
            ],
        )

    def _offer_alice(self) -> None:
        pop_menu(
            self._winter,
            [
                (
                    _("Alice: add {count} chips").format(count=count),
                    partial(self._edit, partial(_add_chips, count)),
                )
                for count in range(1, 11)
            ],
        )

    def show_counted(self, chips: int) -> None:
        """Show the chips counted from the tiles, so that the clerk does not add them again."""
        if chips:
            words = _("Chips: {counted} counted from the tiles, and {count} more")
            self._chips.setText(words.format(counted=chips, count=self._draft.win.get("chips", 0)))

    def show_draft(self, draft: HandDraft) -> None:
        self._draft = draft
        win, ready = draft.win, bool(draft.wins)
        # The digit keys follow the question: han first, then fu.
        asking_fu = draft.wants_fu and "fu" not in win
        for han, button in self._han.items():
            button.setEnabled(ready)
            button.choose(win.get("han") == han)
            button.set_key("" if asking_fu else _han_face(han, draft.profile)[1])
        for fu, button in self._fu.items():
            button.setEnabled(draft.allows_fu(fu))
            button.choose(win.get("fu") == fu)
            button.set_key(_FU_KEYS.get(fu, str(fu)[0]) if asking_fu else "")
        multiple = win.get("yakuman", 0)
        self._yakuman.setText(limit_name("yakuman") + (f"×{multiple}" if multiple > 1 else ""))
        self._yakuman.choose(multiple > 0)
        self._chips.setText(_("Chips {count}").format(count=win.get("chips", 0)))
        for button in (self._yakuman, self._fewer, self._more, self._summer, self._winter):
            button.setEnabled(ready)
        for button, key in ((self._named, "name"), (self._tiles, "hand")):
            button.setEnabled(ready and draft.loser is not None)
            button.choose(key in win)
        self._winter.setVisible(self._has_seasons)
        self._summer.setVisible(self._has_seasons and "hand" not in win)
        self._summer.choose(bool(win.get("summer")))
        self._another.setVisible(draft.can_add_winner)
        self._another.choose(draft.picking == "winner")
        self._liable.setVisible(draft.can_be_liable)
        self._liable.choose("liable" in win or draft.picking == "liable")
        multiple = draft.yakuman_count(self._state()) if "liable" in win else 0
        self._covered.setVisible(multiple > 1)
        self._covered.setText(_("Covers {count}").format(count=win.get("liable_yakuman", multiple)))
