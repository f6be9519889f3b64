"""What a hand is worth under one house's rules: every reading is scored, and the best wins."""

from collections.abc import Iterator
from dataclasses import dataclass

from mjcalc.hand.bonus import bonus_of
from mjcalc.hand.flags import counted_flags, wild_wins
from mjcalc.hand.holding import Holding, read_holding
from mjcalc.hand.readings import FuPart, Reading, readings, waits
from mjcalc.hand.record import WILD, Flag, Hand, Situation
from mjcalc.hand.tiles import NORTH
from mjcalc.hand.values import DORA, YAKUMAN_HAN, Yaku, below_two_han, least_han
from mjcalc.hand.yaku import ordinary_yaku
from mjcalc.hand.yakuman import yakuman_of
from mjcalc.points.shares import total_payment, yakuman_chips
from mjcalc.points.worth import Worth, counted_worth, house_fu, yakuman_worth
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile, choice_label

_LUCK = ("haitei", "houtei", "rinshan", "chankan")
_NEED_NORTH = {"kokushi", "kokushi-13", "shousuushii", "daisuushii"}


@dataclass(frozen=True, slots=True)
class HandValue:
    """A scored hand. `win` is the kind of the winning tile, or of what a wild tile became."""

    yaku: tuple[Yaku, ...]
    han: int
    """The hand's han, before the summer flower raises its worth."""
    fu: int
    fu_parts: tuple[FuPart, ...]
    worth: Worth
    chips: int
    """The chips from each payer, not counting those for a yakuman."""
    win: int

    def all_chips(self, tsumo: bool, profile: Profile) -> int:
        return self.chips + yakuman_chips(self.worth, tsumo, profile)


def score_hand(
    hand: Hand, situation: Situation, profile: Profile, summer: bool = False
) -> HandValue:
    """The value of the hand's best reading. A hand that cannot win is refused, with the reason."""
    holding, is_wild = read_holding(hand, profile), hand.win == WILD
    if situation.seat_wind >= profile.game.players:
        raise Refusal("Three players have no north seat.")
    if holding.size != 13 or not (holding.win or is_wild):
        raise Refusal(
            "A hand is 13 tiles and the winning one, not {count} and {wins}. A kan counts as 3.",
            count=holding.size,
            wins=int(is_wild or holding.win is not None),
        )
    flags = counted_flags(hand.flags, holding, situation, profile)
    if is_wild and not wild_wins(flags, situation.tsumo, profile):
        raise Refusal(
            "{wild} wins only by tsumo, and here: {rule}.",
            wild=profile.tiles.wild_words,
            rule=choice_label("tiles.wild", profile.tiles.wild),
        )
    found = [
        reading
        for win in ([holding.win.kind] if holding.win else waits(holding, profile))
        for reading in readings(holding, win, flags, situation, profile)
    ]
    if not found:
        raise Refusal("These tiles are not a complete hand.")
    judge = _Judge(holding, flags, situation, profile, summer or "summer" in hand.flowers)
    values = [value for reading in found for value in judge.values(reading)]
    if not values:
        raise Refusal("This hand has no yaku. Dora alone do not win.")
    if not (values := [value for value in values if judge.allows(value)]):
        raise Refusal("North may stay in the hand only for four winds or thirteen orphans.")
    if not profile.yaku.luck_alone and not (values := list(filter(_has_more_than_luck, values))):
        raise Refusal("Haitei, houtei, rinshan or chankan alone does not win under these rules.")
    if least_han(situation.honba, profile) > 1 and not (
        values := list(filter(_has_two_han, values))
    ):
        raise below_two_han(profile)
    return max(values, key=judge.merit) if len(values) > 1 else values[0]


def _has_more_than_luck(value: HandValue) -> bool:
    return any(yaku.id not in (*DORA, *_LUCK) for yaku in value.yaku)


def _has_two_han(value: HandValue) -> bool:
    return sum(yaku.han for yaku in value.yaku if yaku.id not in DORA) >= 2


@dataclass(frozen=True, slots=True)
class _Judge:
    """Scores and compares the readings of one win."""

    holding: Holding
    flags: frozenset[Flag]
    situation: Situation
    profile: Profile
    summer: bool

    def values(self, reading: Reading) -> Iterator[HandValue]:
        """The ways to score a reading: none without a yaku, and two if renhou competes."""
        rules = self.profile.yaku
        if yakuman := yakuman_of(reading, self.flags, rules):
            yield self._value(reading, yakuman, 0, is_yakuman=True)
            return
        yaku = ordinary_yaku(reading, self.flags, self.situation, self.profile)
        dora, chips = bonus_of(self.holding, reading.counts, self.flags, self.profile)
        is_riichi_alone = [*yaku, *dora] == [Yaku("riichi", 1)] and not self.holding.flowers
        if is_riichi_alone and "riichi-only" in rules.local_yakuman:
            yield self._value(reading, [Yaku("riichi-only", YAKUMAN_HAN)], 0, is_yakuman=True)
        elif is_riichi_alone and rules.riichi_alone_han:
            yield self._value(reading, [Yaku("riichi-only", rules.riichi_alone_han)], chips)
        elif yaku:
            yield self._value(reading, [*yaku, *dora], chips)
        if "renhou" in self.flags and rules.renhou == "at-least" and rules.renhou_han:
            yield self._value(reading, [Yaku("renhou", rules.renhou_han)], chips)

    def allows(self, value: HandValue) -> bool:
        """Whether the hand obeys the house's limit on keeping north in hand."""
        if self.profile.tiles.north_dora != "extracted-only":
            return True
        holds_north = NORTH in (value.win, *(tile.kind for tile in self.holding.tiles))
        return not holds_north or any(yaku.id in _NEED_NORTH for yaku in value.yaku)

    def merit(self, value: HandValue) -> tuple[int, ...]:
        """The sort key by which the best value wins: its payment first, and then its chips."""
        tsumo = self.situation.tsumo
        payment = total_payment(value.worth, self.situation.is_dealer, tsumo, self.profile)
        return (
            payment,
            value.all_chips(tsumo, self.profile),
            value.worth.yakuman,
            value.han,
            value.fu,
        )

    def _value(
        self, reading: Reading, yaku: list[Yaku], chips: int, is_yakuman: bool = False
    ) -> HandValue:
        rules = self.profile.payments
        han, fu = sum(each.han for each in yaku), house_fu(reading.fu, rules)
        if is_yakuman:
            worth = yakuman_worth(han // YAKUMAN_HAN, rules)
            han = YAKUMAN_HAN * worth.yakuman
        else:
            worth = counted_worth(han, fu, rules, self.summer)
        if self.holding.win is None:
            chips += self.profile.chips.wild
        return HandValue(tuple(yaku), han, fu, reading.fu_parts, worth, chips, reading.win)
