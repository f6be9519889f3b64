import pytest

from books import refuses, settle
from mjcalc.desk.management.actions.setup import Offer, Preferences, Setup, shop_change
from mjcalc.shop.safeguards import GUARDS
from support import act, set_shop, start


@pytest.mark.parametrize(
    ("cause", "keys"),
    [
        ("1 to 60 tables", {"shop": {"tables": []}}),
        ("1卓 is in use", {"shop": {"tables": ["2卓"]}}),
        ("cash appears twice", {"shop": {"tenders": ["cash"]}}),
        ("cannot be empty", {"shop": {"name": " "}}),
        ("T and 13 digits", {"shop": {"registration": "T123"}}),
        ("no such key", {"shop": {"nmae": "x"}}),
        ("Choose a rule set", {"rule_sets": []}),
        ("m-league appears twice", {"rule_sets": [{"profile": "m-league"}] * 2}),
        ("neither a profile file", {"rule_sets": [{"profile": "nowhere"}]}),
    ],
)
def test_a_setup_that_is_refused_changes_nothing(desk, cause, keys):
    start(desk)
    refuses(desk, cause, "setup", staff=["S"], **keys)


def test_what_a_setup_leaves_out_stays(desk):
    set_shop(desk, registration="ｔ1234-5678-90123")
    assert (desk.shop.name, desk.shop.registration) == ("試験雀荘", "T1234567890123")


def test_a_running_game_keeps_its_prices(desk):
    game = start(desk)
    act(desk, "setup", rule_sets=[{"profile": "sanma-flat30", "game_fee": 900}])
    assert settle(desk, game)["collected"]["A"] == 600
    assert settle(desk, start(desk))["collected"]["A"] == 1100


def test_a_rule_set_that_is_offered_again_has_the_shops_own_prices(desk):
    offered = desk.management.rule_sets()
    desk.do(Setup(rule_sets=Offer.each_of([offered["sanma-gotou"]])))
    assert desk.management.rule_sets() == {"sanma-gotou": offered["sanma-gotou"]}
    act(desk, "setup", rule_sets=[{"profile": "sanma-flat30"}])
    assert desk.management.rule_sets() == {"sanma-flat30": offered["sanma-flat30"]}


def test_only_a_guarded_setting_needs_the_manager(desk):
    harmless = shop_change(desk.shop, name=desk.shop.name, printing={"paper": "58mm"})
    guarded = shop_change(desk.shop, language="en", tax_rate=12)
    assert (type(harmless), type(guarded)) == (Preferences, Setup)
    desk.do(harmless)
    desk.do(guarded)
    assert (desk.shop.printing.paper, desk.shop.language, desk.shop.tax_rate) == ("58mm", "en", 12)


def test_safeguards_that_amount_to_the_same_need_no_pin(desk):
    controls = desk.shop.controls
    on = [key for key, guard in GUARDS.items() if controls.is_on(guard)]
    assert isinstance(shop_change(desk.shop, controls={"pin_for": on}), Preferences)
    assert isinstance(shop_change(desk.shop, controls={"pin_for": on[1:]}), Setup)
