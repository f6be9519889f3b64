"""Notices about the chips that a settlement adds by itself, for a clerk who types a result."""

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
