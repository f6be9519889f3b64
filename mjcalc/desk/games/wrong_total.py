"""What organisers do with a competition's slip whose scores do not add up.

A surplus comes off first place. A shortfall stands, and nobody gets the missing points. A screen
keeps showing the scores as the slip has them, so that a correction starts from the paper.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mjcalc.game.events import Final
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile


class Mended(NamedTuple):
    """The keys of a `Final` that settle a slip with a wrong total."""

    scores: tuple[int, ...]
    short: int = 0
    surplus: int = 0
    surplus_from: int | None = None

    @property
    def offer(self) -> str:
        return _("Take it off the top") if self.surplus else _("Let it stand")


def mend(scores: Sequence[int], pot: int, profile: Profile) -> Mended | None:
    """Returns a slip as organisers would settle it, or None if it adds up."""
    over = sum(scores) + pot - profile.game.start_score * profile.game.players
    if over <= 0:
        return Mended(tuple(scores), short=-over) if over else None
    top = scores.index(max(scores))
    return Mended(_with_added(scores, top, -over), surplus=over, surplus_from=top)


def scores_on_slip(result: Final) -> tuple[int, ...]:
    """Returns a result's scores as they were before any surplus came off."""
    return _with_added(result.scores or (), result.surplus_from, result.surplus)


def _with_added(scores: Sequence[int], seat: int | None, points: int) -> tuple[int, ...]:
    return tuple(score + points * (own == seat) for own, score in enumerate(scores))
