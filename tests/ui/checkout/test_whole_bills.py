"""The till's figure is all that a person owes, and a formal receipt only what the shop holds."""

import pytest

from books import buy, look, sell, stock, take_back
from mjcalc.ui.widgets.fields import Check
from support import act


@pytest.fixture
def renter(clerk, desk, clock):
    """A owes ¥150 for a cola, and ¥1,800 so far for a private table."""
    stock(desk)
    act(desk, "rent", table="4卓", person="A")
    sell(desk, "Cola")
    clock.advance(minutes=70)
    clerk.window.tick()
    clerk.click("会計")
    clerk.open_row("A")
    return clerk


def test_a_bill_includes_the_running_table_and_paying_ends_it(renter, desk):
    assert "¥1,950" in renter.text and "利用中 セット 4卓 ¥1,800" in renter.text
    renter.shot("running-table")
    renter.click("セットを終えて会計する")
    assert (look(desk, "drawer", "accounts"), desk.tables.get("4卓").rental) == ((1950, {}), None)


def test_a_renter_may_pay_the_rest_and_play_on(renter, desk):
    renter.click("その他")
    renter.choose("セットは続けて¥150だけ会計")
    assert look(desk, "drawer") == 150 and desk.tables.get("4卓").rental
    assert "¥1,800" in renter.text


def test_a_price_that_moved_is_shown_before_it_is_taken(renter, desk, clock):
    clock.advance(minutes=30)
    renter.click("セットを終えて会計する")
    renter.shot("price-moved")
    assert "¥2,400に変わりました" in renter.text and look(desk, "drawer") == 0
    assert renter.window.banner.isVisible()  # it is too long for the line beside the amount
    assert "お会計\n¥2,550" in renter.text
    renter.click("セットを終えて会計する")
    assert look(desk, "drawer", "accounts") == (2550, {})


def test_a_split_bill_includes_the_running_table(renter, desk):
    renter.click("割り勘…")
    assert "会計するとセットは終了します" in renter.text
    renter.click("会計する")
    assert (look(desk, "drawer", "accounts"), desk.tables.get("4卓").rental) == ((1950, {}), None)


def test_a_formal_receipt_for_what_remains(clerk, desk):
    stock(desk)
    sell(desk, "Cola")
    buy(desk, "Noodles")
    act(desk, "receipt", person="A")
    take_back(desk, "Cola")
    act(desk, "refund", person="A")
    clerk.window.tick()
    clerk.click("会計")
    clerk.open_row("A")
    clerk.click("領収書…", "発行する")
    assert "残りは¥300です" in clerk.text
    clerk.click(clerk.visible(Check)[0], "発行する")
    assert desk.till.receipt(2).body.tenders == {"cash": 300}
