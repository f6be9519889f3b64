"""Score the same hands with mjcalc, under every house yaku, and with the `mahjong` package."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import perf_counter

from random_hands import RandomHand

from mjcalc.hand.record import Hand
from mjcalc.hand.scoring import score_hand
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped

HANDS, ROUNDS = 10_000, 5


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def main() -> None:
    dice = Random(1)
    hands = [RandomHand(dice) for _hand in range(HANDS)]
    records = [(hand.record(), hand.situation) for hand in hands]
    house_yaku = {f"yaku.{name}": value for name, value in shipped("sanma-gotou").yaku}
    profile = shipped("yonma-open-riichi").with_values(house_yaku | {"tiles.north_yakuhai": True})

    def ours() -> None:
        for record, situation in records:
            with suppress(Refusal):  # no yaku
                score_hand(Hand.parse(record), situation, profile)

    rounds = [
        (seconds(ours), seconds(lambda: [hand.by_package() for hand in hands]))
        for _round in range(ROUNDS)
    ]
    own, package = (min(times) for times in zip(*rounds, strict=True))
    print(f"mjcalc, from the record: {own / HANDS * 1e6:.0f} µs a hand")
    print(f"mahjong, from tile numbers: {package / HANDS * 1e6:.0f} µs a hand")
    print(f"ratio: {own / package:.2f} (best of {ROUNDS} rounds of {HANDS:,} hands)")


if __name__ == "__main__":
    main()
