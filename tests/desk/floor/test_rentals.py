import pytest

from books import due, look, per_hour, refused, refuses, stock
from support import act, faults, set_shop, start

END = {"table": "1卓"}


@pytest.fixture(autouse=True)
def rented(desk):
    act(stock(desk), "rent", table="1卓", person="A")
    yield
    assert faults(desk) == []


@pytest.mark.parametrize(("minutes", "yen"), [(0, 600), (30, 600), (31, 1200), (185, 4200)])
def test_table_time_rounds_up_at_the_price_it_began_with(desk, clock, minutes, yen):
    set_shop(desk, rental_plans=per_hour(9000))
    clock.advance(minutes=minutes)
    assert (act(desk, "end-rental", **END)["yen"], due(desk)) == (yen, yen)


def test_what_a_private_table_refuses(desk):
    refuses(desk, "1卓 is in use", "rent", table="1卓", person="B")
    refuses(desk, "2卓 is not a private table", "end-rental", table="2卓")
    refuses(desk, "A still has a private table", "leave", person="A")
    refuses(desk, "later than now", "end-rental", since="2026-12-24T20:01", **END)
    with refused(desk, "A is seated at 1卓"):
        start(desk, table="2卓")
    set_shop(desk, rental_plans=per_hour(0))
    refuses(desk, "no price", "rent", table="2卓", person="B")


@pytest.mark.parametrize(("since", "yen"), [("19:00", 2400), ("20:30", 600)])
def test_the_start_is_corrected(desk, clock, since, yen):
    clock.advance(hours=1)
    assert act(desk, "end-rental", since=f"2026-12-24T{since}", **END)["yen"] == yen


@pytest.mark.parametrize(("hours", "yen"), [(25, 30_000), (-2, 600)])
def test_an_implausible_time_is_confirmed(desk, clock, hours, yen):
    clock.advance(hours=hours)
    with refused(desk, f"would cost ¥{yen:,}", "confirm"):
        act(desk, "end-rental", **END)
    assert act(desk, "end-rental", confirmed=True, **END)["yen"] == yen


def test_a_year_at_a_table_is_never_charged(desk, clock):
    clock.advance(days=365)
    refuses(desk, "would cost ¥10,512,000", "end-rental", confirmed=True, **END)


def test_a_cancelled_table_leaves_its_price_and_the_reversal(desk, clock):
    clock.advance(minutes=45)
    act(desk, "cancel-rental", reason="wrong table", **END)
    entries = list(desk.ledger.tuples("SELECT kind, yen, reason FROM journal"))
    assert entries == [("table_time", 1200, ""), ("table_time", -1200, "wrong table")]
    assert (look(desk, "sales", "accounts"), desk.tables.get("1卓").is_free) == ((0, {}), True)
