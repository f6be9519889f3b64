"""A hand while its tiles are being tapped or typed in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from mjcalc.desk.games.drafts.typed_hand import as_typed, read_typed
from mjcalc.hand.flags import RON_ONLY, TSUMO_ONLY, wild_wins
from mjcalc.hand.holding import Holding, Meld, meld_kinds, read_holding
from mjcalc.hand.readings import waits
from mjcalc.hand.record import RIICHI_FLAGS, WILD, Flag, Hand, MeldKind, MeldRecord, Situation
from mjcalc.hand.scoring import HandValue, score_hand
from mjcalc.hand.tile_set import flower_set, tile_set
from mjcalc.hand.tiles import NORTH, Tile, notation, special_names
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.tiles import Flower

Target = Literal["hand", "dora", "ura"] | MeldKind

_MOST_INDICATORS = 6


class TileDraft:
    target: Target
    """Where the next tapped tile goes."""

    def __init__(self, profile: Profile, situation: Situation, riichi: Iterable[Flag] = ()) -> None:
        self.profile = profile
        self.clear()
        self.declare(situation, riichi)

    def declare(self, situation: Situation, riichi: Iterable[Flag]) -> None:
        """Sets the situation and riichi that the game already knows, so staff are not asked."""
        self.situation, self.declared = situation, frozenset(riichi)
        if self.target not in self.targets():
            self.target = "hand"

    def clear(self) -> None:
        self.holding = Holding((), None)
        self.wild = False
        self.flags: set[Flag] = set()
        self.target = "hand"
        self._earlier: list[tuple[Holding, bool, Target]] = []

    def load(self, hand: Hand) -> None:
        self._hold(read_holding(hand, self.profile), hand.win == WILD)
        self.flags = set(hand.flags) - {"riichi", "open-riichi"}

    def type(self, text: str) -> None:
        hand = read_typed(text).changed(**self._flowers())
        self._hold(read_holding(hand, self.profile), hand.win == WILD)
        self.target = "hand"
        self._move_on()

    @property
    def text(self) -> str:
        return as_typed(self.holding, self.wild)

    @property
    def has_win(self) -> bool:
        return self.wild or self.holding.win is not None

    @property
    def in_riichi(self) -> bool:
        return bool(self.declared & RIICHI_FLAGS)

    @property
    def _counts_ura(self) -> bool:
        return self.in_riichi and self.profile.yaku.ura

    def targets(self) -> list[Target]:
        calls: list[Target] = [] if self.in_riichi else ["chi", "pon", "kan"]
        ura: list[Target] = ["ura"] if self._counts_ura else []
        return ["hand", *calls[self.profile.game.players == 3 :], "closed-kan", "dora", *ura]

    def flag_choices(self) -> list[Flag]:
        tsumo, dealer = self.situation.tsumo, self.situation.is_dealer
        riichi: tuple[Flag, ...] = ("ippatsu", "double-riichi") if self.in_riichi else ()
        barred = {
            "ippatsu": not self.profile.yaku.ippatsu,
            "tenhou": self.in_riichi or not dealer,
            "chiihou": self.in_riichi or dealer,
            "renhou": self.in_riichi or dealer or self.profile.yaku.renhou == "off",
        }
        return [
            flag for flag in (*riichi, *(TSUMO_ONLY if tsumo else RON_ONLY)) if not barred.get(flag)
        ]

    def waits(self) -> list[Tile]:
        if self.holding.size != 13 or self.has_win:
            return []
        kinds = waits(self.holding, self.profile)
        return [tile for tile in self._left() if tile.kind in kinds]

    def can_tap(self, tile: Tile) -> bool:
        if tile not in (left := self._left()):
            return False
        if self.target in ("dora", "ura"):
            return len(getattr(self.holding, self.target)) < _MOST_INDICATORS
        if self.target == "hand":
            return self.holding.size < 13 or not self.has_win
        return self.holding.size <= 10 and bool(self._meld_from(tile, left))

    def can_be_wild(self) -> bool:
        flags = {*self._all_flags(), "riichi"} if self.in_riichi else set()
        return not self.has_win and wild_wins(flags, self.situation.tsumo, self.profile)

    def can_extract_north(self) -> bool:
        return self.holding.copies_seen()[NORTH] < 4

    def has_flower_left(self, flower: Flower) -> bool:
        left = self.holding.flowers.count(flower) < flower_set(self.profile)[flower]
        return left and self.can_turn_flower()

    def can_turn_flower(self) -> bool:
        holding = self.holding
        return len(holding.flowers) + holding.dora_flowers + holding.ura_flowers < 4

    def turn_flower(self) -> None:
        """Adds a flower that was turned up as a dora or ura indicator."""
        part = "ura_flowers" if self.target == "ura" else "dora_flowers"
        self._change(**{part: getattr(self.holding, part) + 1})
        self._move_on()

    def tap(self, tile: Tile) -> None:
        holding = self.holding
        if self.target == "dora":
            self._change(dora=(*holding.dora, Tile(tile.kind)))
        elif self.target == "ura":
            self._change(ura=(*holding.ura, Tile(tile.kind)))
        elif self.target != "hand":
            self._change(
                melds=(*holding.melds, Meld(self.target, self._meld_from(tile, self._left())))
            )
        elif holding.size < 13:
            self._change(concealed=tuple(sorted((*holding.concealed, tile))))
        else:
            self._change(win=tile)
        self._move_on()

    def win_on(self, tile: Tile | None) -> None:
        """Sets the winning tile, or with None the wild tile."""
        self._hold(replace(self.holding, win=tile), tile is None)
        self.target = "hand"
        self._move_on()

    def extract(self, flower: Flower | None) -> None:
        """Adds an extracted flower, or with None an extracted north."""
        if flower:
            self._change(flowers=(*self.holding.flowers, flower))
        else:
            self._change(north=self.holding.north + 1)

    def remove(self, part: str, index: int = 0) -> None:
        """Removes one tile or meld from the field of `Holding` that `part` names."""
        if part == "win":
            self._hold(replace(self.holding, win=None), False)
        elif part in ("north", "dora_flowers", "ura_flowers"):
            self._change(**{part: getattr(self.holding, part) - 1})
        else:
            held = getattr(self.holding, part)
            self._change(**{part: held[:index] + held[index + 1 :]})
        if part in ("win", "concealed", "melds"):
            self.target = "hand"
        elif part.startswith(("dora", "ura")):
            self.target = "dora" if part.startswith("dora") else "ura"

    def recolour(self, meld: int, index: int) -> None:
        """Swaps a called tile for the next colour of it that is left."""
        kind, tiles = self.holding.melds[meld]
        colours = sorted(
            {tiles[index], *(tile for tile in self._left() if tile.kind == tiles[index].kind)}
        )
        swapped = colours[(colours.index(tiles[index]) + 1) % len(colours)]
        melds = list(self.holding.melds)
        melds[meld] = Meld(kind, (*tiles[:index], swapped, *tiles[index + 1 :]))
        self._change(melds=tuple(melds))

    def step_back(self) -> None:
        if self._earlier:
            self.holding, self.wild, self.target = self._earlier.pop()

    def missing(self) -> str:
        if self.holding.size < 13:
            return _("Tap or type the tiles: {count} more.").format(count=13 - self.holding.size)
        if self.has_win:
            return ""
        return _("Tap the winning tile.") if self.waits() else _("These 13 tiles wait on nothing.")

    def hand(self) -> Hand:
        """Returns the hand without its declared riichi, which the game's event carries."""
        holding = self.holding
        return Hand.parse(
            {
                "tiles": notation(holding.concealed),
                "win": WILD if self.wild else notation([holding.win] if holding.win else []),
                "melds": [
                    MeldRecord(kind=meld.kind, tiles=notation(meld.tiles)) for meld in holding.melds
                ],
                "dora": notation(holding.dora),
                "ura": notation(holding.ura),
                "flags": sorted(self._all_flags() - self.declared),
                "north": holding.north,
                **self._flowers(),
                "special": special_names(holding.tiles),
            }
        )

    def value(self) -> HandValue | None:
        if self.missing():
            return None
        return score_hand(
            self.hand().changed(flags=sorted(self._all_flags())), self.situation, self.profile
        )

    def _flowers(self) -> dict[str, object]:
        return {
            key: getattr(self.holding, key) for key in ("flowers", "dora_flowers", "ura_flowers")
        }

    def _all_flags(self) -> set[Flag]:
        return self.flags.intersection(self.flag_choices()) | self.declared

    def _hold(self, holding: Holding, wild: bool) -> None:
        self._earlier.append((self.holding, self.wild, self.target))
        self.holding, self.wild = holding, wild

    def _change(self, **parts: object) -> None:
        self._hold(replace(self.holding, **parts), self.wild)  # type: ignore[arg-type]

    def _left(self) -> Counter[Tile]:
        seen = self.holding.copies_seen()
        left = Counter(tile_set(self.profile)) - Counter(self.holding.tiles)
        return Counter(
            {
                tile: min(count, 4 - seen[tile.kind])
                for tile, count in left.items()
                if seen[tile.kind] < 4
            }
        )

    def _meld_from(self, first: Tile, left: Counter[Tile]) -> tuple[Tile, ...]:
        """Returns a meld of the tapped tile and the plainest others, or () if too few are left."""
        kinds = meld_kinds(self.target, first.kind)  # type: ignore[arg-type]
        seen = self.holding.copies_seen()
        if not kinds or any(seen[kind] + kinds.count(kind) > 4 for kind in kinds):
            return ()
        tiles = [first]
        for kind in kinds[1:]:
            tiles.append(next(tile for tile in left - Counter(tiles) if tile.kind == kind))
        return tuple(tiles)

    def _move_on(self) -> None:
        """Moves the target on from the hand to dora and then ura, as they are read at the table."""
        holding = self.holding
        if holding.size < 13 or not self.has_win:
            self.target = self.target if self.target in ("dora", "ura") else "hand"
            return
        turned = self.profile.tiles.indicators + sum(len(meld.tiles) == 4 for meld in holding.melds)
        shown = len(holding.dora) + holding.dora_flowers
        wants_ura = self._counts_ura and (self.target == "ura" or shown >= turned)
        self.target = "ura" if wants_ura else "dora"
