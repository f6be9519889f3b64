"""The drawer, closes, and what a closed day keeps."""

from datetime import date, timedelta

import pytest

from books import buy, correct, look, played, refused, refuses, sell, stock, words
from mjcalc.desk.cash.actions.drawer import Close
from mjcalc.desk.reports.books.tallies import PeriodTally
from mjcalc.ledger.figures.players import ranking
from mjcalc.refusal import Unconfirmed
from mjcalc.shop.calendar import Period
from support import DAY, act, run, start

NEXT = DAY + timedelta(days=1)

pytestmark = pytest.mark.usefixtures("stocked")


@pytest.fixture
def collect():
    return "after"


def close(desk, **keys):
    answer = act(desk, "close", **keys)
    return date.fromisoformat(answer["day"]), answer["expected"], answer["difference"]


def report(desk, day=DAY):
    return words(desk.papers.count_report(desk.drawer.closing(day)))


def sales(desk, day):
    return desk.papers.day(day).totals.sales


def test_the_drawer_is_its_float_and_the_cash_moved_since_the_close(desk):
    for yen in (5000, 10000):
        act(desk, "float", yen=yen)
    buy(desk, "Noodles")
    buy(desk, "Cola", "Card")
    for yen in (1000, -200):
        act(desk, "cash", yen=yen, reason="errand")
    assert tuple(vars(desk.drawer.expected()).values()) == (10000, 300, 1000, -200)
    assert act(desk, "count", counted=11000)["difference"] == -100
    assert close(desk, pieces={"10000": 1, "1000": 1, "100": 1}) == (DAY, 11100, 0)
    assert look(desk, "day", "drawer") == (str(NEXT), 10000)


@pytest.mark.parametrize(
    ("cause", "keys"),
    [
        ("Count the drawer first", {}),
        ("come to ¥200", {"counted": 100, "pieces": {"100": 2}}),
        ("no note or coin of ¥3", {"pieces": {"3": 1}}),
        ("how many notes or coins", {"pieces": {"100": -1}}),
        ("not begun", {"counted": 0, "day": "2026-12-25"}),
        ("not a date", {"counted": 0, "day": "24/12/2026"}),
        ("not a date", {"counted": 0, "day": "0026-12-24"}),
    ],
)
def test_a_close_that_is_refused(desk, cause, keys):
    refuses(desk, cause, "close", **keys)


def test_a_forgotten_close_blocks_nothing_and_needs_no_second_count(desk, clock):
    act(desk, "float", yen=10000)
    played(desk)
    clock.advance(days=1)
    played(desk, "DEF", "2卓")
    assert look(desk, "unclosed", "drawer") == ([str(DAY)], 12800)
    refuses(desk, "Count the drawer first", "close", day=str(DAY))
    assert close(desk, counted=12800) == (NEXT, 12800, 0)
    buy(desk, "Cola")
    assert desk.drawer.forgotten() == [DAY]
    assert close(desk, day=str(DAY)) == (DAY, 0, 0)
    assert "counted at a later close" in report(desk) and "¥1,400" in report(desk)
    assert look(desk, "unclosed", "drawer") == ([], 10150)
    refuses(desk, "already closed", "close", counted=0)


@pytest.mark.parametrize(
    ("at", "business", "closed"),
    [
        ("11:59", [DAY, NEXT], DAY),
        ("12:00", [DAY, NEXT], NEXT),
        ("12:05", [DAY], DAY),
        ("23:00", [DAY], DAY),
        ("06:10", [], NEXT),
    ],
)
def test_a_close_is_of_the_day_before_until_the_new_one_is_under_way(desk, at, business, closed):
    for day in business:
        sell(desk, "Cola", at=f"{day}T06:05")
    assert close(desk, counted=0, at=f"{NEXT}T{at}")[0] == closed


def test_a_correction_after_the_close_changes_the_ranking_but_not_the_money(desk, clock):
    clock.advance(days=7)
    eve, new_year = date(2026, 12, 31), date(2027, 1, 1)
    game = played(desk)
    close(desk, counted=1400)
    printed = report(desk, eve)
    clock.advance(days=1)

    def ranked(day):
        found = ranking(desk.ledger, Period.month_of(day), 3, 1)
        return [(each.person.name, each.games, each.firsts) for each in found]

    correct(desk, "amend", game, final={"order": [2, 1, 0]})
    assert (ranked(eve), ranked(new_year)) == ([("C", 1, 1), ("B", 1, 0), ("A", 1, 0)], [])
    correct(desk, "void", game)
    assert (ranked(eve), ranked(new_year)) == ([], [])
    assert (sales(desk, eve), sales(desk, new_year), report(desk, eve)) == (1400, -1400, printed)


def test_making_a_customer_staff_leaves_a_closed_day_alone(desk, clock):
    played(desk)
    close(desk, counted=1400)

    def figures():
        period = Period(DAY, DAY)
        ranked = [each.person.name for each in ranking(desk.ledger, period, 3, 1)]
        return report(desk), PeriodTally.of(desk.state, period).figures.now, ranked

    before = figures()
    clock.advance(days=1)
    act(desk, "setup", staff=["A"])
    assert figures() == before and before[1].visitors == 3


def test_an_import_into_a_closed_day_says_where_its_fees_went(desk):
    close(desk, counted=0)
    record = {"profile": "sanma-flat30", "ended_at": f"{DAY}T19:00"}
    final = {"type": "final", "order": [0, 1, 2]}
    said = run("import", "-", "--db", desk.path, stdin=[record | {"events": [final]}]).output
    assert "ended on a closed day: 1" in said
    booked_on = date.fromisoformat(said.split("booked on ")[1][:10])  # the real clock's open day
    closed = desk.papers.day(DAY).totals
    assert (closed.sales, closed.games, sales(desk, booked_on)) == (0, 1, 1400)


def test_a_close_lists_what_it_carries_over(desk):
    start(desk)
    sell(desk, "Cola")
    act(desk, "rent", table="2卓", person="D")
    close(desk, counted=0)
    assert "1卓 No. 1 Not settled 2卓 Private Unpaid A ¥150" in report(desk)


def put_right(desk, **keys):
    return act(desk, "correct-date", reason="wrong clock", confirmed=True, **keys)["days"]


def test_a_day_far_from_the_last_entry_is_confirmed_once(desk, clock):
    clock.advance(days=365)
    with refused(desk, "clock says 2027/12/24 20:00, .* made on 2026/12/24", "confirm"):
        sell(desk, "Cola")
    sell(desk, "Cola", confirmed=True)
    sell(desk, "Cola")
    assert look(desk, "day", "sales") == ("2027-12-24", 300)


def test_the_way_back_from_a_close_under_a_clock_a_year_ahead(desk, clock):
    clock.advance(days=365)
    act(desk, "float", yen=10000, confirmed=True)
    played(desk)
    close(desk, counted=11400)
    buy(desk, "Cola")
    clock.advance(days=-365)
    assert put_right(desk) == ["2027-12-24", "2027-12-25"]
    assert look(desk, "day", "sales", "drawer", "unclosed") == (str(DAY), 1550, 10150, [])
    wrong = date(2027, 12, 24)
    assert (sales(desk, wrong), desk.drawer.closing(wrong)) == (0, None)
    assert (desk.papers.day(DAY).totals.games, close(desk, counted=10150)) == (1, (DAY, 10150, 0))
    refuses(desk, "Nothing is booked on a day", "correct-date", reason="again")


def test_a_close_that_was_dated_wrongly_spares_no_later_day_its_count(desk, clock):
    clock.advance(days=365)
    close(desk, counted=0, confirmed=True)
    clock.advance(days=-365)
    put_right(desk)
    clock.advance(days=1)
    refuses(desk, "Count the drawer first", "close")


def test_a_day_in_the_past_is_moved_when_it_is_named(desk, clock):
    clock.advance(days=-365)
    sell(desk, "Cola", confirmed=True)
    clock.advance(days=365)
    refuses(desk, "Nothing is booked on a day", "correct-date", reason="x", confirmed=True)
    assert put_right(desk, day="2025-12-24") == ["2025-12-24"]
    assert look(desk, "sales", "accounts", "unclosed") == (150, {"A": 150}, [])


def test_entries_are_never_moved_onto_a_closed_day(desk, clock):
    close(desk, counted=0)
    clock.advance(days=1)
    sell(desk, "Cola")
    close(desk, counted=0)
    clock.advance(days=5)
    sell(desk, "Noodles")
    clock.advance(days=-6)
    put_right(desk, day="2026-12-30")
    assert [sales(desk, DAY + timedelta(days=days)) for days in range(3)] == [0, 150, 300]


def test_a_day_whose_early_close_is_taken_back_is_still_to_be_closed(desk, clock):
    close(desk, counted=0)
    clock.advance(days=1)
    sell(desk, "Cola")
    close(desk, counted=0)
    clock.advance(days=-1)
    assert put_right(desk) == [str(NEXT)]
    clock.advance(days=2)
    assert (sales(desk, NEXT), look(desk, "unclosed")) == (150, [str(NEXT)])


def test_a_day_that_was_merely_forgotten_cannot_be_moved(desk, clock):
    played(desk)
    clock.advance(days=2)
    played(desk)
    refuses(desk, "Nothing is booked", "correct-date", day=str(DAY), reason="x")


def test_all_of_a_slow_clocks_day_moves_to_today(desk, clock):
    played(desk, "DEF", "2卓")
    clock.advance(days=-3)
    game, slow = played(desk), str(desk.state.today())
    clock.advance(days=2)
    correct(desk, "void", game)
    clock.advance(days=1)
    act(desk, "correct-date", day=slow, reason="x")
    days = [DAY - timedelta(days=back) for back in (3, 1, 0)]
    assert [desk.papers.day(day).totals.sales for day in days] == [0, 0, 1400]


def test_weeks_of_business_ahead_of_the_clock_are_not_moved(desk, clock):
    for _day in range(32):
        clock.advance(days=1)
        act(desk, "cash", yen=100, reason="x")
    clock.advance(days=-32)
    refuses(desk, "32 days of business", "correct-date", reason="x", confirmed=True)


def test_a_later_days_discount_is_cancelled_on_its_own_day(desk, clock):
    game = played(desk)
    clock.advance(days=1)
    act(desk, "free-game", person="A", game=game)
    correct(desk, "void", game)
    assert [desk.papers.day(day).totals.sales for day in (DAY, desk.state.today())] == [0, 0]


def test_settling_yesterdays_account_does_not_turn_the_close_to_today(desk, clock):
    stock(desk)
    played(desk)
    clock.advance(hours=17)
    act(desk, "pay", person="A")
    assert desk.drawer.day_to_close() == DAY
    with pytest.raises(Unconfirmed, match="is not closed yet"):
        desk.do(Close(day=DAY + timedelta(days=1), counted=600))
