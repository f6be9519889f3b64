"""The tiles that a winner shows, read from a record and checked against the house's set."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from mjcalc.hand.record import WILD, Hand, MeldKind
from mjcalc.hand.tile_set import FLOWER_NAMES, flower_set, kinds_in_set, tile_set, untold_colours
from mjcalc.hand.tiles import EAST, NORTH, Tile, notation, special_tile
from mjcalc.hand.written import as_first_read, parse_tiles, style_of
from mjcalc.i18n import Words
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.tiles import Flower

MELD_NAMES: dict[MeldKind, Words] = {
    "chi": Words("チー", "Chi"),
    "pon": Words("ポン", "Pon"),
    "kan": Words("明槓", "Kan"),
    "closed-kan": Words("暗槓", "Closed kan"),
}


class Meld(NamedTuple):
    kind: MeldKind
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Holding:
    """A winner's tiles. `dora` and `ura` are indicators, and `north` counts extracted norths."""

    concealed: tuple[Tile, ...]
    win: Tile | None
    """The winning tile, or None if it is the wild tile or has not been entered yet."""
    melds: tuple[Meld, ...] = ()
    dora: tuple[Tile, ...] = ()
    ura: tuple[Tile, ...] = ()
    north: int = 0
    flowers: tuple[Flower, ...] = ()
    dora_flowers: int = 0
    ura_flowers: int = 0

    @property
    def tiles(self) -> list[Tile]:
        return [
            *self.concealed,
            *([self.win] if self.win else []),
            *(tile for meld in self.melds for tile in meld.tiles),
        ]

    @property
    def is_open(self) -> bool:
        return any(meld.kind != "closed-kan" for meld in self.melds)

    @property
    def size(self) -> int:
        """The number of tiles without the winning one, counting a kan as three."""
        return len(self.concealed) + 3 * len(self.melds)

    def copies_seen(self) -> Counter[int]:
        """The number of copies of each kind among the hand, the indicators and extracted norths."""
        seen = Counter(tile.kind for tile in (*self.tiles, *self.dora, *self.ura))
        seen[NORTH] += self.north
        return seen


def meld_kinds(kind: MeldKind, first: int) -> list[int]:
    """The tile kinds of the meld that starts at `first`, or none if no such meld exists."""
    if kind == "chi":
        return [first, first + 1, first + 2] if first < EAST and first % 9 < 7 else []
    return [first] * (3 if kind == "pon" else 4)


def _parsed(hand: Hand, profile: Profile) -> list[tuple[Tile, ...]]:
    """The hand's tiles in order: dora, ura, concealed tiles, winning tile, and then each meld."""
    texts = {"dora": hand.dora, "ura": hand.ura, "tiles": hand.tiles}
    texts["win"] = "" if hand.win == WILD else hand.win
    texts |= {f"melds[{index}]": meld.tiles for index, meld in enumerate(hand.melds)}
    if profile.scoring == 1:
        texts = {field: as_first_read(text) for field, text in texts.items()}
    style, parsed = style_of(texts.values()), []
    for field, text in texts.items():
        try:
            parsed.append(parse_tiles(text, style))
        except Refusal as refusal:
            raise refusal.at_field(field) from None
    return parsed


def read_holding(hand: Hand, profile: Profile) -> Holding:
    """The holding that a record describes. It may be incomplete: the caller checks its size."""
    dora, ura, *shown = _parsed(hand, profile)
    if len(shown[1]) > 1:
        raise Refusal("The winning tile is one tile.").at_field("win")
    untold, counts_ura = untold_colours(profile), profile.yaku.ura
    groups = [[untold.get(tile, tile) for tile in group] for group in shown]
    for name in hand.special:
        _mark_special(groups, special_tile(name), profile)
    concealed, won, *melds = groups
    holding = Holding(
        tuple(concealed),
        won[0] if won else None,
        tuple(
            Meld(meld.kind, tuple(sorted(tiles)))
            for meld, tiles in zip(hand.melds, melds, strict=True)
        ),
        dora,
        ura if counts_ura else (),
        hand.north,
        hand.flowers,
        hand.dora_flowers,
        hand.ura_flowers if counts_ura else 0,
    )
    _check_melds(holding, profile)
    _check_tiles(holding, profile)
    _check_extracted(holding, profile)
    return holding


def _mark_special(groups: list[list[Tile]], special: Tile, profile: Profile) -> None:
    """Replaces the first ordinary copy of the tile in `groups` with the coloured one."""
    if special not in tile_set(profile):
        raise Refusal("This set has no {tile}.", tile=special)
    ordinary = untold_colours(profile).get(Tile(special.kind), Tile(special.kind))
    group = next((group for group in groups if ordinary in group), None)
    if group is None:
        raise Refusal(
            "The hand has no {plain} left that could be the {tile}.",
            plain=Tile(special.kind),
            tile=special,
        )
    group[group.index(ordinary)] = special


def _check_melds(holding: Holding, profile: Profile) -> None:
    for meld in holding.melds:
        if meld.kind == "chi" and profile.game.players == 3:
            raise Refusal("Three players cannot call chi.")
        kinds = [tile.kind for tile in meld.tiles]
        if not kinds or kinds != meld_kinds(meld.kind, kinds[0]):
            raise Refusal(
                "“{tiles}” is not a {meld}.", tiles=notation(meld.tiles), meld=MELD_NAMES[meld.kind]
            )


def _check_tiles(holding: Holding, profile: Profile) -> None:
    for kind, count in holding.copies_seen().items():
        if count > 4:
            raise Refusal(
                "There are {count} of {tile}, indicators included; a set has four.",
                count=count,
                tile=Tile(kind),
            )
    stock, players = tile_set(profile), profile.game.players
    indicators = (*holding.dora, *holding.ura)
    # An indicator's colour changes nothing, so a typed 5 may stand for any five.
    held = Counter([*holding.tiles, *(tile for tile in indicators if tile.colour == "red")])
    for tile in (*held, *(Tile(tile.kind) for tile in indicators)):
        if tile not in stock and (tile in held or tile.kind not in kinds_in_set(players)):
            raise Refusal("This set has no {tile}.", tile=tile)
    for tile, count in held.items():
        if count > stock[tile] and tile.colour == "plain":
            raise Refusal(
                "The set has only {limit} plain {tile}; the rest are red or special.",
                limit=stock[tile],
                tile=tile,
            )
        if count > stock[tile]:
            raise Refusal("The set has only {limit} of {tile}.", limit=stock[tile], tile=tile)


def _check_extracted(holding: Holding, profile: Profile) -> None:
    if holding.north and profile.tiles.north_dora == "off":
        raise Refusal("North is not extracted under these rules.")
    for flower in holding.flowers:
        limit = flower_set(profile).get(flower, 0)
        if not limit:
            raise Refusal("This set has no {tile}.", tile=FLOWER_NAMES[flower])
        if holding.flowers.count(flower) > limit:
            raise Refusal(
                "The set has only {limit} of {tile}.", limit=limit, tile=FLOWER_NAMES[flower]
            )
    if turned := holding.dora_flowers + holding.ura_flowers:
        if not flower_set(profile):
            raise Refusal("This set has no {tile}.", tile=FLOWER_NAMES["plain"])
        if (count := turned + len(holding.flowers)) > 4:
            raise Refusal(
                "There are {count} of {tile}, indicators included; a set has four.",
                count=count,
                tile=FLOWER_NAMES["plain"],
            )
