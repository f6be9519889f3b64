"""A person is asked about an unlikely figure. A program is not."""

import pytest

from books import per_hour
from mjcalc.desk.core.action import ACTIONS
from mjcalc.refusal import Unconfirmed
from support import act

pytestmark = pytest.mark.usefixtures("stocked")


def final(*scores, **keys):
    return {"game": "g", "final": {"scores": scores, **keys}}


def adjusted(points, **keys):
    return {"game": "g", "event": {"type": "adjust", "deltas": [points, -points, 0]}, **keys}


def fee(yen):
    return {"rule_sets": [{"profile": "sanma-flat30", "game_fee": yen}]}


@pytest.fixture
def playing(desk, stocked):
    act(desk, "start", game="g", table="1卓", profile="sanma-flat30", players=list("ABC"))
    act(desk, "record", **adjusted(1000))
    act(desk, "sell", person="D", item="Cola")


CASES = [
    ("settle", final(157000, -26000, -26000), final(158000, -26000, -27000), "158,000"),
    ("settle", final(80000, 51000, -26000), final(80000, 52000, -27000), "−27,000"),
    ("settle", final(91000, 8000, 6000), final(96100, 5800, 3100), "96,100 is unlikely beside"),
    ("settle", final(58000, 31000, 16000), final(58800, 31000, 15200), "thousands, so 58,800"),
    ("settle", *(final(50000, 30000, 25000 - n, pot=n) for n in (9000, 10000)), "pot of 10,000"),
    ("record", adjusted(8000), adjusted(800), "thousands, so 800"),
    ("deduct", *({"game": "g", "seat": 0, "points": n} for n in (1000, 800)), "800 is unusual"),
    ("settle", *(final(50000, 30000, 25000, chips=[n, -n, 0]) for n in (99, 100)), r"\+100 chips"),
    ("record", adjusted(52000), adjusted(53000), "−53,000"),
    ("correct", adjusted(52000, index=0), adjusted(53000, index=0), "−53,000"),
    ("pay", *({"person": "D", "given": yen} for yen in (10149, 10150)), "Change: ¥10,000"),
    ("cash", *({"yen": yen, "reason": "x"} for yen in (99999, 100000)), "¥100,000"),
    ("close", {"counted": 0}, {"counted": 1}, "off by \\+¥1"),
    ("float", {"yen": 300000}, {"yen": 300001}, "¥300,001"),
    ("count", {"counted": 49999}, {"counted": 50000}, "¥50,000"),
    ("setup", fee(2000), fee(2001), "Game fee: ¥2,001"),
    ("setup", *({"shop": {"rental_plans": per_hour(yen)}} for yen in (5000, 5001)), "¥5,001"),
    ("setup", *({"shop": {"tax_rate": rate}} for rate in (25, 26)), "26%"),
    ("setup", *({"shop": {"items": [{"name": "x", "yen": n}]}} for n in (30000, 30001)), "x: "),
]


@pytest.mark.usefixtures("playing")
@pytest.mark.parametrize(("do", "usual", "unusual", "words"), CASES)
def test_the_limit_of_the_usual(desk, do, usual, unusual, words):
    with pytest.raises(Unconfirmed, match=words):
        desk.do(ACTIONS[do](**unusual))
    desk.do(ACTIONS[do](**usual))


@pytest.mark.usefixtures("playing")
@pytest.mark.parametrize(
    ("do", "unusual"), [(do, unusual) for do, _usual, unusual, _words in CASES]
)
def test_a_program_is_not_asked(desk, do, unusual):
    assert act(desk, do, **unusual)["ok"]


def test_a_price_that_was_confirmed_is_not_asked_about_again(desk):
    act(desk, "setup", shop={"rental_plans": per_hour(9000)}, **fee(3000))
    desk.do(ACTIONS["setup"](shop={"name": "New"}, **fee(3000)))
    assert desk.shop.name == "New"
