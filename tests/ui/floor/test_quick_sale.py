"""Selling to someone who is chosen on the floor."""

import pytest

from books import ITEMS, look, sell, stock
from support import act, faults, set_shop, start


@pytest.fixture(autouse=True)
def playing(clerk, desk):
    stock(desk, collect="after")
    start(desk)
    clerk.click("フロア")
    yield
    assert faults(desk) == []


@pytest.mark.parametrize(
    ("way", "tenders", "accounts"),
    [("現金", {"cash": 300}, {}), ("QR", {"QR": 300}, {}), ("あとで", {}, {"B": 300})],
)
def test_two_of_an_item_are_paid_now_or_put_on_the_account(clerk, desk, way, tenders, accounts):
    clerk.click("B", "Noodles ¥300", "Cola ¥150", "Cola ¥150")
    assert "¥300　Cola ×2" in clerk.text and look(desk, "sales") == 0
    clerk.shot("quick-sale")
    clerk.click(way)
    assert look(desk, "tenders", "accounts") == (tenders, accounts)
    assert f"B　¥300　Cola ×2　{way}" in clerk.text and clerk.offers("＋ ご来店")
    assert ("未会計 ¥300" in clerk.about("B")) == bool(accounts)


def test_a_sale_paid_now_leaves_an_older_debt_open(clerk, desk):
    sell(desk, "Noodles", "B")
    clerk.click("B", "Cola ¥150", "現金")
    assert look(desk, "drawer", "accounts") == (150, {"B": 300})


def test_an_item_chosen_for_one_person_is_not_sold_to_the_next(clerk, desk):
    clerk.click("A")
    assert not clerk.button("現金").isEnabled()
    clerk.click("Cola ¥150", "B")
    assert not clerk.button("現金").isEnabled()
    clerk.click("Cola ¥150", "解除", "B")
    assert not clerk.button("現金").isEnabled()


def test_tickets_sold_at_a_seat_show_on_it(clerk, desk):
    clerk.click("C", "Tickets ¥1,000", "Card")
    assert "回数券 3" in clerk.about("C") and look(desk, "tenders") == {"Card": 1000}


def test_an_item_with_an_open_price_is_left_to_the_till(clerk, desk):
    set_shop(desk, items=[*ITEMS, {"name": "出前", "yen": 0, "open_price": True}])
    clerk.click("A")
    assert clerk.offers("Cola ¥150") and not clerk.offers("出前…")
    clerk.click("会計へ")
    assert clerk.offers("出前…")


def test_a_quick_sale_by_keys(clerk, desk):
    clerk.keys("Down Down Return")
    for name in "Cola ¥150", "現金":
        clerk.tab_to(clerk.button(name))
        clerk.keys("Return")
    assert look(desk, "drawer") == 150


def test_every_button_for_a_player_fits_beside_a_caution(clerk, desk):
    act(desk, "setup", staff=["S"])
    act(desk, "person", name="A", not_with=["B"])
    clerk.click("フロア", "A")
    assert clerk.offers("要確認") and clerk.offers("代走 ▼")
    clerk.shot("person-bar")
