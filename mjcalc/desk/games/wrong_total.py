"""What organisers do with a competition's slip whose scores do not add up.

A surplus comes off first place. A shortfall stands, and nobody gets the missing points.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mjcalc.i18n import _
from mjcalc.rules.profile import Profile


class Mended(NamedTuple):
    """A slip's scores and pot as they are to be settled, and by how much the slip was out."""

    scores: tuple[int, ...]
    pot: int
    surplus: int = 0
    short: int = 0
    changes_top: bool = False

    @property
    def offer(self) -> str:
        return _("Take it off the top") if self.surplus else _("Let it stand")

    @property
    def warning(self) -> str:
        words = _("That changes who is first. Check the slip before you settle.")
        return words if self.changes_top else ""


def mend(scores: Sequence[int], pot: int, profile: Profile) -> Mended | None:
    """Returns a slip as organisers would settle it, or None if it adds up."""
    over = sum(scores) + pot - profile.game.start_score * profile.game.players
    if over <= 0:
        return Mended(tuple(scores), pot, short=-over) if over else None
    own, top = list(scores), scores.index(max(scores))
    own[top] -= over
    return Mended(tuple(own), pot, surplus=over, changes_top=sorted(own)[-2] >= own[top])
