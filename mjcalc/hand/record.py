"""A winning hand in the public record format, and the circumstances of the win."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field, StrictInt

from mjcalc.rules.sections.tiles import Flower, SpecialTile
from mjcalc.validation import Model

WILD = "wild"

MeldKind = Literal["chi", "pon", "kan", "closed-kan"]
Flag = Literal[
    "riichi",
    "double-riichi",
    "open-riichi",
    "ippatsu",
    "rinshan",
    "chankan",
    "haitei",
    "houtei",
    "tenhou",
    "chiihou",
    "renhou",
]
Notation = Annotated[
    str, Field(max_length=200), BeforeValidator(lambda text: "" if text is None else text)
]

RIICHI_FLAGS: frozenset[Flag] = frozenset({"riichi", "double-riichi", "open-riichi"})


class MeldRecord(Model):
    kind: MeldKind
    tiles: Notation


class Hand(Model):
    tiles: Notation
    win: Notation
    melds: Annotated[tuple[MeldRecord, ...], Field(max_length=4)] = ()
    dora: Notation = ""
    ura: Notation = ""
    flags: Annotated[tuple[Flag, ...], Field(max_length=20)] = ()
    north: Annotated[StrictInt, Field(ge=0, le=4)] = 0
    flowers: Annotated[tuple[Flower, ...], Field(max_length=20)] = ()
    special: Annotated[tuple[SpecialTile, ...], Field(max_length=20)] = ()
    dora_flowers: Annotated[StrictInt, Field(ge=0, le=4)] = 0
    ura_flowers: Annotated[StrictInt, Field(ge=0, le=4)] = 0


class Situation(NamedTuple):
    """The circumstances of a win. Winds are numbered from 0 for East."""

    seat_wind: int
    round_wind: int
    tsumo: bool
    honba: int = 0

    @property
    def is_dealer(self) -> bool:
        return self.seat_wind == 0

    @property
    def opposite_wind(self) -> int | None:
        """The wind opposite the round's: West in East, North in South, and later None."""
        return self.round_wind + 2 if self.round_wind < 2 else None
