"""A close by mistake, a mistyped count, and what follows a corrected date."""

from datetime import date, timedelta

import pytest

from books import PIN, buy, correct, look, played, refused, refuses, sell, words
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.ledger.figures.cash_book import cash_book
from mjcalc.shop.calendar import Period
from support import DAY, act, answers, start

pytestmark = pytest.mark.usefixtures("stocked")
NEXT = DAY + timedelta(days=1)
WRONG = date(2027, 12, 24)
WHY = {"reason": "typo"}


def listed(desk, day=DAY):
    found = Exceptions(desk.state, Period(day, day)).listed()
    return [(each.noted.kind, each.noted.yen) for each in found]


def report(desk, day=DAY):
    return words(desk.papers.count_report(desk.drawer.closing(day)))


def test_a_close_is_taken_back_with_the_pin_and_the_day_goes_on(desk):
    act(desk, "float", yen=1000)
    buy(desk, "Cola")
    act(desk, "close", counted=1100)
    act(desk, "leave", person="A")
    act(desk, "setup", new_pin=PIN)
    with refused(desk, "PIN", "pin"):
        act(desk, "reopen-day", **WHY)
    assert act(desk, "reopen-day", pin=PIN, **WHY)["day"] == str(DAY)
    assert (desk.drawer.closing(DAY), listed(desk)) == (None, [("reopen-day", 50)])
    buy(desk, "Noodles")
    assert look(desk, "day", "sales", "drawer") == (str(DAY), 450, 1450)
    assert act(desk, "close", counted=1450)["difference"] == 0
    book = cash_book(desk.ledger, Period(DAY, DAY))
    assert (book.paid_in, book.paid_out, book.closing) == (1450, 450, 1000)


def test_a_late_close_that_is_taken_back_leaves_its_day_to_be_closed(desk, clock):
    buy(desk, "Cola")
    clock.advance(days=1)
    act(desk, "close", counted=150)
    act(desk, "reopen-day", **WHY)
    assert look(desk, "day", "unclosed", "drawer") == (str(NEXT), [str(DAY)], 150)
    assert listed(desk, NEXT) == [("reopen-day", 0)]


def test_a_day_without_business_is_not_left_to_be_closed(desk, clock):
    act(desk, "close", counted=0)
    act(desk, "reopen-day", **WHY)
    clock.advance(days=1)
    assert look(desk, "unclosed") == []


@pytest.mark.parametrize(
    "since",
    [
        {"do": "arrive", "person": "B"},
        {"do": "float", "yen": 5},
        {"do": "count", "counted": 0},
        {"do": "reopen-day", **WHY},
    ],
)
def test_a_close_stands_once_more_is_booked(desk, since):
    refuses(desk, "Only the latest close", "reopen-day", **WHY)
    act(desk, "close", counted=0)
    act(desk, **since)
    refuses(desk, "Only the latest close", "reopen-day", **WHY)


def test_a_mistyped_count_is_corrected_everywhere_and_stays_on_record(desk, clock):
    act(desk, "float", yen=10_000)
    buy(desk, "Noodles")
    act(desk, "close", counted=1030)
    clock.advance(days=1)
    buy(desk, "Cola")
    answer = act(desk, "correct-count", day=str(DAY), pieces={"10000": 1, "100": 2}, **WHY)
    assert (answer["difference"], look(desk, "drawer")) == (-100, 10_150)
    assert (listed(desk), listed(desk, NEXT)) == ([("close", 100)], [("correct-count", 9170)])
    assert "Cash counted ¥10,200 Over or short −¥100" in report(desk)
    assert "First counted ¥1,030" in report(desk) and "typo" in report(desk)
    journal = journal_file(desk.state, Period(DAY, DAY), "freee").decode()
    assert ",100,対象外" in journal and "9270" not in journal
    assert desk.reports.summary(Period(DAY, DAY)).cash_difference == -100
    assert cash_book(desk.ledger, Period(DAY, DAY)).paid_out == 300


def test_a_mistyped_hand_over_blames_nobody_once_it_is_corrected(desk):
    act(desk, "setup", staff=["S"])
    buy(desk, "Cola")
    number = act(desk, "hand-over", counted=15, to="S")["number"]
    act(desk, "close", counted=150)
    assert listed(desk) == [("hand-over", 135), ("close", 135)]
    act(desk, "correct-count", number=number, counted=150, **WHY)
    assert listed(desk) == []


def test_what_cannot_be_recounted_is_refused(desk, clock):
    buy(desk, "Cola")
    refuses(desk, "has not been closed", "correct-count", day=str(DAY), counted=1, **WHY)
    clock.advance(days=1)
    buy(desk, "Cola")
    act(desk, "close", counted=300)
    act(desk, "close", day=str(DAY))
    for cause, keys in {
        "close of 2026/12/25": {"day": str(DAY), "counted": 1},
        "Count the drawer first": {"day": str(NEXT)},
        "how it was booked": {"day": str(NEXT), "counted": 300},
        "either day or number": {"counted": 1},
        "no count No. 1": {"number": 1, "counted": 1},
    }.items():
        refuses(desk, cause, "correct-count", **keys, **WHY)


@pytest.fixture
def year_ahead(desk, clock):
    """Runs the clock a year ahead, and returns what corrects it."""
    buy(desk, "Tickets")
    clock.advance(days=365)
    act(desk, "arrive", person="A", confirmed=True)

    def put_right():
        clock.advance(days=-365)
        act(desk, "correct-date", reason="clock", confirmed=True)

    return put_right


def has_nothing(desk, day):
    period = Period(day, day)
    journal = journal_file(desk.state, period, "yayoi")
    return not (journal or cash_book(desk.ledger, period).lines or listed(desk, day))


def test_a_void_after_a_corrected_date_stays_on_the_right_day(desk, year_ahead):
    game = played(desk)
    act(desk, "discount", person="B", yen=100, game=game, **WHY)
    year_ahead()
    correct(desk, "void", game)
    assert look(desk, "sales", "tickets") == (0, {"A": 3})
    assert has_nothing(desk, WRONG) and look(desk, "unclosed") == []


def test_a_game_left_under_a_wrong_clock_is_settled_on_the_right_day(desk, year_ahead):
    game = start(desk, "BCD")
    act(desk, "change-players", table="1卓", later=True)
    sell(desk, "Cola")
    year_ahead()
    act(desk, "settle", game=game, final={"order": [0, 1, 2]})
    assert look(desk, "sales") == 1550 and has_nothing(desk, WRONG)


def test_an_export_gives_a_game_its_corrected_day(desk, year_ahead):
    played(desk, "BCD")
    year_ahead()
    (record,) = answers("export", "--db", desk.path)
    assert (record["day"], "played_on" in record) == (str(DAY), False)


def test_counts_and_payouts_follow_a_corrected_date_with_their_own_reasons(desk, year_ahead):
    act(desk, "float", yen=5000)
    act(desk, "cash", yen=-300, reason="ice")
    act(desk, "count", counted=5600)
    act(desk, "close", counted=5650)
    year_ahead()
    assert has_nothing(desk, WRONG)
    assert [kind for kind, _yen in listed(desk)] == ["cash", "count", "close", "correct-date"]
    book = cash_book(desk.ledger, Period(DAY, DAY))
    assert [(line.what, line.yen, line.reason) for line in book.lines] == [
        ("takings", 1000, ""),
        ("float", 5000, ""),
        ("move", -300, "ice"),
        ("difference", -50, ""),
        ("taken out", -650, ""),
    ]
    assert "出金 ice" in journal_file(desk.state, Period(DAY, DAY), "freee").decode()
    assert act(desk, "correct-count", day=str(DAY), counted=5700, **WHY)["difference"] == 0
    act(desk, "close", counted=5000)
    assert "Cash in or out Paid out ice −¥300 Corrections" in report(desk)
