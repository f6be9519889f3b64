"""What a clerk who types a result is told about the chips that the settlement adds by itself."""

from collections.abc import Sequence

from mjcalc.documents.papers.slip import chip_causes
from mjcalc.game.replay import Game
from mjcalc.i18n import _


def chips_to_leave_out(game: Game) -> str:
    """A warning that names the kinds which this game may add, or nothing if there are none."""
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
    """The chips that were added, by cause; until the game has ended, the warning."""
    if game.state.finished:
        return chip_causes(game, names)
    return [warning] if (warning := chips_to_leave_out(game)) else []
