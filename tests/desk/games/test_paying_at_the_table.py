"""Each seat's own way to pay, free games at a settlement, and a sale that is paid at once."""

import pytest

from books import PIN, buy, look, names, refund, refused, refuses, sell, words
from mjcalc.ledger.owners_list import exceptions
from mjcalc.shop.calendar import Period
from support import DAY, act, set_shop, start, stored, visit_of

pytestmark = pytest.mark.usefixtures("stocked")
ORDER = {"order": [0, 1, 2]}


def begin(desk, **keys):
    return act(desk, "start", table="1卓", profile="sanma-flat30", players=list("ABC"), **keys)


@pytest.mark.parametrize("collect", ["after", "checkout"])
def test_each_seat_pays_its_own_way_and_is_refunded_by_it(desk):
    sell(desk, "Cola", "B")
    started = begin(desk, paid=["Card", "cash", "cash"])
    assert started["collected"] == {} and look(desk, "tenders") == {}
    settled = act(desk, "settle", game=started["game"], final=ORDER, paid=["cash", "QR", None])
    assert settled["collected"] == {"A": 600}
    assert look(desk, "tenders", "accounts") == ({"cash": 600, "QR": 400}, {"B": 150, "C": 400})
    act(desk, "void", game=started["game"], reason="x")
    assert refund(desk, "B") == {"QR": 250}


@pytest.mark.parametrize("collect", ["before"])
def test_ways_go_by_seat_and_a_fee_left_for_later_is_not_taken_unasked(desk):
    started = begin(desk, first_dealer=1, paid=[None, "Card", "cash"])
    assert started["collected"] == {"A": 400}
    assert act(desk, "settle", game=started["game"], final=ORDER)["collected"] == {"B": 200}
    assert look(desk, "tenders", "accounts") == ({"cash": 600, "Card": 400}, {"B": 400})
    assert names(desk, desk.tables.next_seats("1卓")) == "CAB"
    assert act(desk, "play-on", table="1卓", paid=["QR", None, "cash"])["collected"] == {"B": 400}


def test_a_visit_remembers_its_way_while_the_shop_has_it(desk):
    act(desk, "settle", game=start(desk), final=ORDER, paid=["Card", "cash", None])
    ways = [desk.visitors.way_of(visit_of(desk, name)) for name in "ABC"]
    assert ways == ["Card", "cash", None]
    set_shop(desk, tenders=[], collect="after")
    assert desk.visitors.way_of(visit_of(desk, "A")) == desk.visitors.way_of(None) == "cash"


def test_a_wrong_way_or_count_changes_nothing(desk):
    game = start(desk)
    refuses(desk, "Cheque is not one of", "settle", game=game, final=ORDER, paid=["Cheque"] * 3)
    refuses(desk, "for 3 players", "settle", game=game, final=ORDER, paid=["cash"])
    refuses(desk, "first settlement", "settle", game=game, final=ORDER, free=[3])


@pytest.mark.parametrize("collect", ["after"])
def test_a_free_game_at_the_settlement_takes_only_the_top_chip_and_is_listed(desk):
    act(desk, "setup", new_pin=PIN, shop={"controls": {"pin_for": ["free-game"]}})
    game = start(desk)
    with refused(desk, "PIN", "pin"):
        act(desk, "settle", game=game, final=ORDER, free=[0])
    settled = act(desk, "settle", game=game, final=ORDER, free=[0, 1], pin=PIN)
    assert settled["collected"] == {"A": 200, "C": 400} and look(desk, "accounts") == {}
    listed = [(each.kind, each.yen) for each in exceptions(desk.ledger, Period(DAY, DAY))]
    assert listed[-2:] == [("free-game", 400)] * 2


def test_a_sale_that_is_paid_at_once_leaves_the_rest_on_the_account(desk):
    sell(desk, "Noodles")
    refuses(desk, "Cheque is not one of", "sell", person="A", item="Cola", paid="Cheque")
    sell(desk, "Cola", quantity=2, paid="Card")
    assert look(desk, "tenders", "accounts") == ({"Card": 300}, {"A": 300})


def test_a_credit_pays_for_a_sale_first_and_the_clerk_is_told(desk):
    buy(desk, "Noodles")
    act(desk, "take-back", person="A", item="Noodles", reason="x")
    for quantity, to_take in ((1, "¥0"), (2, "¥150")):
        sold = act(desk, "sell", person="A", item="Cola", quantity=quantity, paid="cash")
        assert sold["notices"] == [f"A credit covers part of it. Take only {to_take}."]
    assert look(desk, "drawer", "accounts") == (450, {})


@pytest.mark.parametrize("collect", ["after"])
def test_the_slip_and_the_customers_sheet_show_how_each_figure_came_about(desk):
    game = start(desk, rules="sanma-kitanuki")
    final = {"scores": [72000, 36000, -3000], "busted_by": 1, "chips": [2, 3, -5]}
    act(desk, "settle", game=game, final=final, paid=["cash", "Card", None])
    slip = words(desk.papers.slip(stored(desk, game).id))
    for line in ("From the score +32.0 −4.0 −43.0", "Oka +15.0", "In all +77.0 −9.0 −68.0"):
        assert line in slip
    assert "Top chip" not in slip and "From C ¥600" in slip
    again = act(desk, "play-on", table="1卓")["game"]
    act(desk, "settle", game=again, final={"scores": [50000, 35000, 20000]}, paid=["QR"] * 3)
    sell(desk, "Cola")
    sheet = words(desk.papers.visit_sheet(visit_of(desk, "A")))
    for part in (
        "No. 1",
        "1卓",
        "72,000 +77.0",
        "Game fee ¥1,200",
        "Cola ¥150",
        "Paid Cash −¥600",
        "Paid QR −¥600",
        "Not paid ¥150",
    ):
        assert part in sheet


def test_the_slip_shows_what_rounding_did_to_each_score(desk):
    act(desk, "setup", rule_sets=[{"profile": "yonma-beginner"}])
    game = start(desk, "ABCD", "yonma-beginner")
    act(desk, "settle", game=game, final={"scores": [42300, 28100, 19600, 10000]})
    parts = "From the score +12.3 −1.9 −10.4 −20.0 Rounded off −1.3 +0.9 +0.4 0.0"
    assert parts in words(desk.papers.slip(stored(desk, game).id))
