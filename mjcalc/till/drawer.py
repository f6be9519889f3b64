"""The cash that should be in the drawer, and the sum of counted notes and coins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from mjcalc.refusal import Refusal
from mjcalc.shop.tenders import CASH
from mjcalc.till.kinds import KINDS, Kind

DENOMINATIONS = (10000, 5000, 2000, 1000, 500, 100, 50, 10, 5, 1)
MAX_PIECES = 100_000


@dataclass(frozen=True)
class Drawer:
    opening_float: int
    takings: int
    paid_in: int
    paid_out: int

    @property
    def total(self) -> int:
        return self.opening_float + self.takings + self.paid_in + self.paid_out


def drawer_of(opening_float: int, moved: Iterable[tuple[Kind, str, int]]) -> Drawer:
    """Adds up a drawer from its float and the (kind, label, yen) of entries or of their sums."""
    takings = paid_in = paid_out = 0
    for kind, label, yen in moved:
        if KINDS[kind].tendered and label == CASH:
            takings += yen
        elif KINDS[kind].drawer == "moves":
            paid_in, paid_out = paid_in + max(yen, 0), paid_out + min(yen, 0)
    return Drawer(opening_float, takings, paid_in, paid_out)


def counted_yen(pieces: Mapping[int, int]) -> int:
    if not all(0 <= count <= MAX_PIECES for count in pieces.values()):
        raise Refusal("Type how many notes or coins there are, up to {limit:,}.", limit=MAX_PIECES)
    for yen in pieces.keys() - set(DENOMINATIONS):
        raise Refusal("There is no note or coin of ¥{yen:,}.", yen=yen)
    return sum(yen * count for yen, count in pieces.items())
