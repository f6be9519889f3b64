"""Prices, tax and rule sets change from a date, and no change rewrites what was booked."""

from datetime import timedelta

import pytest

from books import ITEMS, buy, due, look, per_hour, played, refuses, sell, settle
from mjcalc.desk.management.actions.setup import planned_setup
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.rules.files import shipped
from mjcalc.shop.calendar import Period
from support import DAY, act, set_shop, start

pytestmark = pytest.mark.usefixtures("stocked")
NEW_YEAR = "2027-01-01T00:00"
DECEMBER = Period.month_of(DAY)


def plan(desk, since=NEW_YEAR, **keys):
    return act(desk, "setup", **keys, **{"from": since})["plan"]


def prices(desk):
    return {item.name: item.yen for item in desk.shop.items}


def priced(**yen):
    return [item | {"yen": yen.get(item["name"], item["yen"])} for item in ITEMS]


def journal(desk, period=DECEMBER):
    return journal_file(desk.state, period, "freee").decode()


def test_a_planned_change_takes_effect_with_no_action(desk, clock):
    plan(desk, shop={"items": priced(Cola=200)})
    desk.take_changes()
    clock.advance(days=7, hours=3, minutes=59)
    assert (prices(desk)["Cola"], bool(desk.take_changes())) == (150, False)
    clock.advance(minutes=1)
    assert (prices(desk)["Cola"], desk.take_changes().everything) == (200, True)
    assert look(desk, "planned") == []


def test_it_sets_only_what_it_names(desk, clock):
    offer = {"profile": "sanma-flat30", "game_fee": 500, "top_fee": 200}
    plan(desk, shop={"items": priced(Cola=200, Tickets=2000)[1:]}, rule_sets=[offer])
    set_shop(desk, items=[*ITEMS[:2], {"name": "Beer", "yen": 500}])
    edited = shipped("sanma-flat30").with_values({"payments.honba_ron": 2000, "fees.game_fee": 400})
    act(desk, "setup", rule_sets=[{"rules": edited, "top_fee": 200}, {"profile": "wrc"}])
    clock.advance(days=8)
    rules = desk.management.rule_sets()
    assert prices(desk) == {"Cola": 200, "Beer": 500}
    assert (rules["sanma-flat30"].fees.game_fee, list(rules)) == (500, ["sanma-flat30", "wrc"])
    assert rules["sanma-flat30"].payments.honba_ron == 2000
    assert desk.management.known_rule_sets()["yonma-advanced"].fees.game_fee == 500


def test_a_plan_can_add_an_item_and_put_a_rule_back_to_its_default(desk, clock):
    usual = desk.management.rule_sets()["sanma-flat30"]
    act(desk, "setup", rule_sets=[{"rules": usual.with_values({"settlement.yakitori": 10})}])
    plan(desk, shop={"items": [*ITEMS, {"name": "Beer", "yen": 500}]}, rule_sets=[{"rules": usual}])
    assert look(desk, "planned")[0]["changes"] == [
        "Beer is added",
        "The rules of Sanma, flat 30 fu change",
    ]
    clock.advance(days=8)
    assert (prices(desk)["Beer"], desk.management.rule_sets()) == (500, {usual.id: usual})


def test_a_later_change_holds_over_a_plan_that_has_taken_effect(desk, clock):
    plan(desk, shop={"tax_rate": 12})
    clock.advance(days=8)
    set_shop(desk, tax_rate=11)
    assert desk.shop.tax_rate == 11


def test_a_change_under_a_wrong_clock_still_holds_afterwards(desk, clock):
    clock.advance(days=60)
    set_shop(desk, items=priced(Cola=170))
    clock.advance(days=-60)
    assert prices(desk)["Cola"] == 170


def test_plans_are_listed_in_order_and_can_be_called_off(desk, clock):
    later = plan(desk, "2027-02-01T00:00", shop={"reduced_tax_rate": 1})
    sooner = plan(desk, shop={"reduced_tax_rate": 5})
    assert [(each["plan"], each["from"], each["changes"]) for each in look(desk, "planned")] == [
        (sooner, "2027-01-01T00:00:00+09:00", ["Reduced tax rate 8% → 5%"]),
        (later, "2027-02-01T00:00:00+09:00", ["Reduced tax rate 5% → 1%"]),
    ]
    act(desk, "call-off", plan=later)
    clock.advance(days=60)
    refuses(desk, "No such change", "call-off", plan=sooner)
    assert desk.shop.reduced_tax_rate == 5
    assert [each.noted.kind for each in Exceptions(desk.state, DECEMBER).listed()][-3:] == [
        *("setup", "setup", "call-off")
    ]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"from": "2026-12-24T19:59", "shop": {"tax_rate": 12}}, "in the past"),
        ({"from": NEW_YEAR, "shop": {"name": "Other"}}, "Only prices"),
        ({"from": NEW_YEAR, "new_pin": "1234"}, "Only prices"),
        ({"from": NEW_YEAR, "shop": {"items": ITEMS}}, "change nothing"),
        ({"shop": {"hourly_rate": 1200}}, "no such key"),
        ({"shop": {"controls": {"pin_for": ["nothing"]}}}, "not one of"),
    ],
)
def test_what_setup_refuses(desk, keys, cause):
    refuses(desk, cause, "setup", **keys)


def test_no_change_may_make_a_plan_impossible(desk):
    def teas(count):
        return [{"name": f"Tea {number}", "yen": 100} for number in range(count)]

    plan(desk, shop={"items": [*ITEMS, {"name": "Beer", "yen": 500}]})
    refuses(desk, "does not fit the change planned", "setup", shop={"items": teas(40)})


def test_the_window_plans_only_what_was_edited(desk, clock):
    plan(desk, shop={"items": priced(Cola=200)})
    since = clock() + timedelta(days=30)
    desk.do(planned_setup(desk.state, since, {"items": priced(Noodles=350), "tax_rate": 10}, None))
    clock.advance(days=31)
    assert prices(desk) == {"Noodles": 350, "Cola": 200, "Tickets": 1000}


def test_a_game_and_a_private_table_keep_the_terms_of_their_start(desk, clock):
    offer = {"profile": "sanma-flat30", "game_fee": 900, "top_fee": 0}
    plan(desk, "2026-12-24T20:10", shop={"rental_plans": per_hour(2400)}, rule_sets=[offer])
    game = start(desk)
    act(desk, "rent", table="4卓", person="D")
    clock.advance(minutes=30)
    settle(desk, game)
    assert act(desk, "end-rental", table="4卓")["yen"] == 600
    played(desk)
    assert due(desk, "C") == 400 + 900


def test_entries_keep_their_rate_class_and_mark(desk, clock):
    typed = {"program": "freee", "accounts": {"food": {"tax": "軽減8"}}}
    set_shop(desk, accounting=typed)
    act(desk, "cash", yen=-1080, category="food", reason="x")
    act(desk, "cash", yen=-550, category="supplies", reason="x")
    buy(desk, "Noodles")
    act(desk, "discount", person="A", yen=50, reason="x")
    before = journal(desk)
    plan(desk, shop={"reduced_tax_rate": 1, "tax_rate": 8})
    clock.advance(days=9)
    set_shop(desk, accounting=typed | {"accounts": {"food": {"tax": "軽減1"}}})
    act(desk, "cash", yen=-101, category="food", reason="x")
    sell(desk, "Cola", "B")
    assert journal(desk) == before and "軽減8" in before and "課税売上8%（軽）" in before
    january = journal(desk, DECEMBER.stepped(1))
    assert "軽減1" in january and "課税売上8%," in january
    act(desk, "receipt", person="A")
    assert all(line.reduced for line in desk.till.receipt(1).body.sold)


def test_an_item_that_changes_its_rate_is_an_exception(desk):
    set_shop(desk, items=[item | {"reduced": False} for item in ITEMS])
    assert Exceptions(desk.state, DECEMBER).listed()[-1].details == "Noodles → Tax rate"
