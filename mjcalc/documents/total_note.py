"""The words that tell players what was done about scores that did not add up."""

from collections.abc import Sequence

from mjcalc.documents.figures import Count
from mjcalc.game.events import Final
from mjcalc.game.replay import Game
from mjcalc.i18n import _


def total_note(game: Game, names: Sequence[str]) -> str:
    """Returns the note on a game's result, or "" if its scores added up. `names` are by seat."""
    result = game.events[-1] if game.events else None
    if not (isinstance(result, Final) and game.settlement):
        return ""
    if result.short:
        return _("The scores are {points} short, and stand.").format(points=Count(result.short))
    if (seat := result.surplus_from) is None:
        return ""
    words = _("A surplus of {points} came off {name}.")
    if not game.settlement[seat].top:
        words = _("A surplus of {points} came off {name}, which changes who is first.")
    return words.format(points=Count(result.surplus), name=names[seat])
