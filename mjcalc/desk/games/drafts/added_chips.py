"""Notices about the chips that a settlement adds by itself, for a clerk who types a result."""

from collections.abc import Sequence

from mjcalc.documents.papers.slip import chip_causes
from mjcalc.game.replay import Game
from mjcalc.i18n import _


def chips_to_leave_out(game: Game) -> str:
    """Returns a warning that names the kinds of chips this game may add, or "" if none."""
    rules, ending = game.profile.chips, game.profile.game
    kinds = {
        _("Streak chips"): rules.streak and game.previous_top is not None,
        _("Bust chips"): rules.bust and ending.bust != "never",
        _("Cold chips"): rules.cold and ending.ends_at is not None,
        _("Sinking chips"): rules.sinking and rules.sinking_below is not None,
    }
    possible = _(", ").join(kind for kind, may_apply in kinds.items() if may_apply)
    words = _("{kinds} are added automatically: leave them out of the chips that you type.")
    return possible and words.format(kinds=possible)


def chips_added(game: Game, names: Sequence[str]) -> list[str]:
    """Returns the added chips by cause, or the warning about them until the game has ended."""
    if game.state.finished:
        return chip_causes(game, names)
    return [warning] if (warning := chips_to_leave_out(game)) else []
