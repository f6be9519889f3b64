from datetime import datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.rental_plans import Plan
from mjcalc.shop.settings import Shop
from mjcalc.till.rentals import Rental

SINCE = datetime(2026, 12, 24, 22, 10, tzinfo=JAPAN)
NIGHT = {"from": "23:00", "to": "6:00", "hourly": 1000}
PACKS = [{"minutes": 180, "yen": 3000}, {"minutes": 300, "yen": 4000}]


def rental(people=4, **plan):
    return Rental(visit=1, since=SINCE, plan={"name": "x", "hourly": 1500, **plan}, people=people)


def after(minutes):
    return SINCE + timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("plan", "minutes", "yen"),
    [
        ({"bands": [NIGHT]}, 115, 750 * 2 + 500 * 2),
        ({"bands": [NIGHT]}, 8 * 60 + 1, 750 * 2 + 500 * 14 + 750),
        ({"bands": [NIGHT | {"to": "23:30"}]}, 115, 750 * 3 + 500),
        ({"packs": PACKS}, 90, 2250),
        ({"packs": PACKS}, 121, 3000),
        ({"packs": PACKS}, 181, 3750),
        ({"packs": PACKS}, 211, 4000),
        ({"packs": PACKS, "bands": [NIGHT]}, 301, 4500),
        ({"per": "person", "hourly": 250, "unit": 10}, 30, 41 * 3 * 4),
        ({"per": "person", "hourly": 400, "packs": [{"minutes": 180, "yen": 900}]}, 170, 3600),
        ({"hourly": 1000, "unit": 20}, 60, 999),
        ({"hourly": 1000, "unit": 20, "rounds_once": True}, 60, 1000),
    ],
)
def test_prices(plan, minutes, yen):
    assert rental(**plan).price(after(minutes)).yen == yen


@given(st.integers(1, 240), st.integers(0, 5000))
def test_days_at_a_table_cost_what_their_units_do_one_by_one(unit, minutes):
    starts = [after(minute) for minute in range(0, max(minutes, 1), unit)]
    wanted = sum((1500 if 6 <= at.hour < 23 else 1000) * unit // 60 for at in starts)
    assert rental(unit=unit, bands=[NIGHT]).price(after(minutes)).yen == wanted


@pytest.mark.parametrize(
    ("minutes", "left"), [(60, None), (170, 10), (180, 0), (181, None), (290, 10)]
)
def test_what_is_left_of_the_pack_being_charged(minutes, left):
    assert rental(packs=PACKS).pack_left(after(minutes)) == left


@pytest.mark.parametrize(
    ("plan", "cap"),
    [
        ({"hourly": 2640}, None),
        ({"hourly": 2641}, 2640),
        ({"hourly": 661, "per": "person"}, 660),
        ({"hourly": 1, "bands": [NIGHT | {"hourly": 3000}]}, 2640),
        ({"hourly": 1, "packs": [{"minutes": 120, "yen": 5281}]}, 2640),
    ],
)
def test_the_legal_cap(plan, cap):
    assert Plan.parse({"name": "x", **plan}).over_the_legal_cap(10) == cap


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"fee_bands": [{"from": "25:00", "game_fee": 1}]}, "not a time such as"),
        ({"fee_bands": [{"from": "9:00", "to": "09:00", "game_fee": 1}]}, "begin and end at 09:00"),
        ({"rental_plans": [{"name": "a", "hourly": 1}] * 2}, "a appears twice"),
        ({"rental_plans": 1}, "A list is needed"),
    ],
)
def test_what_a_shop_refuses(keys, cause):
    with pytest.raises(Refusal, match=cause):
        Shop.parse({"name": "x", **keys})


@pytest.mark.parametrize(
    ("since", "now", "typed", "meant"),
    [
        ("24T19:44", "24T19:45", "19:50", "24T19:50"),
        ("24T19:44", "24T19:45", "17:00", "24T17:00"),
        ("25T00:05", "25T00:10", "23:50", "24T23:50"),
        ("24T22:00", "25T09:00", "21:30", "24T21:30"),
    ],
)
def test_a_typed_start_is_the_one_nearest_to_the_present_start(since, now, typed, meant):
    since, now, meant = (
        datetime.fromisoformat(f"2026-12-{each}+09:00") for each in (since, now, meant)
    )
    rental = Rental.model_construct(since=since)
    assert rental.start_meant(time.fromisoformat(typed), now) == meant
