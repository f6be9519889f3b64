"""Perks: a pass or an offer, as it clears the game fee of one seat."""

from dataclasses import dataclass, replace

from mjcalc.till.entries import Line


@dataclass(frozen=True)
class Perk:
    name: str
    pass_entry: int | None = None
    """The id of the pass's sale, or None for an offer."""
    stamps: int | None = None
    """The stamps that the game takes off a card."""

    def lines(self, fee: Line, charge: int) -> list[Line]:
        return [
            replace(
                fee,
                kind="pass" if self.pass_entry else "offer",
                yen=-fee.yen,
                label=self.name,
                charge=charge,
                source=self.pass_entry,
            )
        ]
