from random import Random

from random_hands import RandomHand

from mjcalc.hand.record import Hand
from mjcalc.hand.scoring import score_hand
from mjcalc.points.shares import total_payment
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped


def test_random_hands_score_as_the_mahjong_package_scores_them():
    profile, dice, seen = shipped("tenhou-yonma"), Random(2), set()
    for _hand in range(6000):
        hand = RandomHand(dice)
        theirs, situation = hand.by_package(), hand.situation
        try:
            ours = score_hand(Hand.parse(hand.record()), situation, profile)
        except Refusal as refusal:
            assert (theirs.error, "no yaku" in str(refusal)) == ("no_yaku", True), hand.record()
            continue
        seen.update(yaku.id for yaku in ours.yaku)
        payment = total_payment(ours.worth, situation.is_dealer, situation.tsumo, profile)
        assert (ours.han, ours.fu, payment) == (theirs.han, theirs.fu, theirs.cost["total"]), (
            hand.record()
        )
    assert len(seen) >= 44
