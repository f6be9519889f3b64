"""Split bills, one payer for several, open prices and formal receipts."""

import pytest

from books import (
    ITEMS,
    buy,
    correct,
    due,
    last_entry,
    look,
    played,
    refund,
    refused,
    refuses,
    sell,
    take_back,
    words,
)
from mjcalc.documents.papers.receipt import receipt_document
from mjcalc.ledger.money import money_log
from support import act, faults, set_shop

pytestmark = pytest.mark.usefixtures("stocked")


def pay_bill(desk, *shares, **keys):
    return act(desk, "pay-bill", **{"person": "A", "shares": list(shares) or [{}]} | keys)


def receipts(answer, *keys):
    return [tuple(receipt[key] for key in keys) for receipt in answer["receipts"]]


def paper(desk, number):
    return words(receipt_document(desk.till.receipt(number)))


def test_an_even_split_gives_each_payer_a_tender_and_a_receipt(desk):
    played(desk)
    sell(desk, "Noodles")
    sell(desk, "Cola")
    paid = pay_bill(desk, {"given": 1000}, {"tender": "Card"}, {}, {"tender": "QR"})
    assert (paid["shares"], paid["change"]) == ([263, 263, 262, 262], [737, 0, 0, 0])
    assert receipts(paid, "total", "tenders") == [
        (263, {"cash": 263}),
        (263, {"Card": 263}),
        (262, {"cash": 262}),
        (262, {"QR": 262}),
    ]
    for rate, yen in ("10", 750), ("8", 300):
        assert sum(rates[rate][0] for (rates,) in receipts(paid, "rates")) == yen
    assert (due(desk), look(desk, "drawer")) == (0, 525)
    assert "The whole bill ¥1,050 Your share ¥263" in paper(desk, 1)
    refuses(desk, "on a receipt already", "receipt", person="A")


def test_typed_shares_come_first_and_the_others_share_the_rest(desk):
    played(desk)
    assert pay_bill(desk, {}, {"yen": 399}, {})["shares"] == [101, 399, 100]


@pytest.mark.parametrize(
    ("cause", "keys"),
    [
        ("must come to ¥600", {"shares": [{"yen": 300}, {"yen": 200}]}),
        ("must come to ¥600", {"shares": [{"yen": 600}, {}]}),
        ("less than the share", {"shares": [{}, {"given": 299}]}),
        ("Only cash", {"shares": [{}, {"tender": "Card", "given": 1000}]}),
        ("not one of", {"shares": [{}, {"tender": "Gold"}]}),
        ("B appears twice", {"others": ["B", "B"]}),
        ("D owes nothing", {"others": ["D"]}),
        ("D owes nothing", {"person": "D"}),
    ],
)
def test_a_bill_that_does_not_add_up_takes_nothing(desk, cause, keys):
    played(desk)
    act(desk, "arrive", person="D")
    refuses(desk, cause, "pay-bill", **{"person": "A"} | keys)


def test_one_pays_for_several_and_a_refund_goes_back_by_the_same_tender(desk):
    game = played(desk)
    act(desk, "arrive", person="D")
    paid = pay_bill(desk, {"tender": "Card"}, person="D", others=list("ABC"))
    assert (receipts(paid, "total", "tenders"), look(desk, "accounts")) == (
        [(1400, {"Card": 1400})],
        {},
    )
    refuses(desk, "on a receipt already", "receipt", person="B")
    correct(desk, "void", game)
    assert refund(desk, "B") == {"Card": 400}
    assert receipts(act(desk, "receipt", person="B"), "kind", "total") == [("refund", -400)]


def test_what_was_paid_before_gets_a_receipt_of_its_own(desk):
    played(desk)
    act(desk, "pay", person="A", given=100, tender="QR")
    assert receipts(pay_bill(desk, {}, {"tender": "Card"}), "total", "tenders") == [
        (250, {"cash": 250}),
        (250, {"Card": 250}),
        (100, {"QR": 100}),
    ]


def test_a_sale_that_was_paid_in_full_is_no_part_of_the_bill(desk):
    buy(desk, "Cola")
    sell(desk, "Noodles")
    assert receipts(pay_bill(desk, {}, {}), "total") == [(150,), (150,)]
    assert receipts(act(desk, "receipt", person="A"), "total") == [(150,)]


def test_a_debt_that_is_on_a_receipt_gets_no_second_one(desk):
    buy(desk, "Cola")
    act(desk, "receipt", person="A")
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender=None, reason="x")
    refuses(desk, "without receipts", "pay-bill", person="A", shares=[{}, {}])
    assert pay_bill(desk, {}, {}, receipts=False) == {
        "ok": True,
        "shares": [75, 75],
        "change": [0, 0],
        "receipts": [],
    }


def test_a_reopened_game_is_paid_as_it_was_last_settled(desk):
    correct(desk, "reopen", played(desk))
    assert pay_bill(desk, {}, {})["shares"] == [300, 300]


def test_an_open_price_is_given_at_each_sale(desk):
    set_shop(desk, items=[*ITEMS, {"name": "Delivery", "yen": 0, "open_price": True}])
    refuses(desk, "Give the price", "sell", person="A", item="Delivery")
    refuses(desk, "fixed price", "sell", person="A", item="Cola", yen=1)
    sell(desk, "Delivery", yen=850, quantity=2)
    assert due(desk) == 1700


def test_a_formal_receipt_names_its_holder_and_its_purpose(desk):
    buy(desk, "Noodles")
    issued = act(desk, "formal-receipt", person="A", addressee="Acme", purpose="lunch")
    assert receipts(issued, "total", "rates") == [(300, {"8": [300, 22]})]
    assert "To Acme ¥300- For lunch" in paper(desk, 1)
    refuses(desk, "on a receipt already", "formal-receipt", person="A")


def test_a_receipt_is_exchanged_once_even_after_leaving(desk):
    played(desk)
    pay_bill(desk, {"yen": 200}, {})
    act(desk, "leave", person="A")
    assert receipts(act(desk, "formal-receipt", person="A", replaces=2), "number", "total") == [
        (3, 400)
    ]
    assert "In exchange for No. 000002" in paper(desk, 3)
    refuses(desk, "hold no receipt No. 2", "formal-receipt", person="A", replaces=2)
    refuses(desk, "hold no receipt No. 1", "formal-receipt", person="B", replaces=1)


def test_no_formal_receipt_hides_a_refund(desk):
    buy(desk, "Cola")
    act(desk, "receipt", person="A")
    take_back(desk, "Cola")
    refund(desk)
    refuses(desk, "not for a refund", "formal-receipt", person="A")
    act(desk, "receipt", person="A")
    refuses(desk, "taken back or reduced", "formal-receipt", person="A", replaces=1)


def tendered(desk):
    found = money_log.entries(desk.ledger, "kind = 'tender'")
    return [entry for entry in found if entry.stands and entry.line.yen > 0]


def along(desk):
    return [[each.line.yen for _name, each in desk.till.paid_along_with(e)] for e in tendered(desk)]


def test_only_the_parts_of_one_share_belong_together(desk):
    played(desk)
    pay_bill(desk, {"yen": 700}, {"yen": 700}, others=["B", "C"])
    assert [entry.line.yen for entry in tendered(desk)] == [600, 100, 300, 400]
    assert along(desk) == [[100], [600], [400], [300]]
    first, second = (entry.id for entry in tendered(desk)[:2])
    act(desk, "correct-payment", entry=first, along_with=[second], tender="Card", reason="slip")
    assert (look(desk, "drawer"), along(desk)) == (700, [[400], [300], [100], [600]])


def test_what_each_player_paid_at_the_table_is_their_own(desk):
    set_shop(desk, collect="after")
    played(desk)
    assert along(desk) == [[], [], []]


@pytest.mark.parametrize("receipted_first", [True, False])
def test_a_formal_receipt_in_exchange_has_the_corrected_tender(desk, receipted_first):
    sell(desk, "Cola")
    act(desk, "pay", person="A", given=200)
    for tender in ("QR", "Card"):
        if receipted_first == (tender == "QR"):
            act(desk, "receipt", person="A")
        act(desk, "correct-payment", entry=tendered(desk)[0].id, tender=tender, reason="slip")
    formal = act(desk, "formal-receipt", person="A", replaces=1)["receipts"][0]
    assert (formal["tenders"], formal["change"]) == ({"Card": 150}, 0)


def test_a_payment_ends_only_its_own_table_at_the_price_shown(desk, clock):
    act(desk, "rent", table="4卓", person="A")
    sell(desk, "Cola", "B")
    clock.advance(minutes=40)
    refuses(desk, "on the bill of A", "pay", person="B", ending={"4卓": 1200})
    with refused(desk, "now comes to ¥1,200", "stale"):
        act(desk, "pay", person="A", ending={"4卓": 600})
    act(desk, "pay-bill", person="B", others=["A"], ending={"4卓": 1200})
    assert look(desk, "drawer", "accounts") == (1350, {})


def test_one_payer_for_two_gets_the_receipt_for_both(desk):
    sell(desk, "Cola")
    sell(desk, "Noodles", "B")
    act(desk, "pay-bill", person="A", others=["B"], receipts=False)
    refuses(desk, "A paid for this", "receipt", person="B")
    (issued,) = act(desk, "formal-receipt", person="A")["receipts"]
    assert (issued["total"], issued["tenders"]) == (450, {"cash": 450})


def test_no_formal_receipt_is_given_for_money_that_was_never_paid(desk):
    buy(desk, "Noodles")
    act(desk, "receipt", person="A")
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender=None, reason="x")
    refuses(desk, "is unpaid", "formal-receipt", person="A", replaces=1)
    act(desk, "pay", person="A", tender="Card")
    (issued,) = act(desk, "formal-receipt", person="A", replaces=1)["receipts"]
    assert issued["tenders"] == {"Card": 300}


def test_a_formal_receipt_for_what_remains_is_asked_for(desk):
    sell(desk, "Cola")
    buy(desk, "Noodles")
    act(desk, "receipt", person="A")
    take_back(desk, "Cola")
    refund(desk)
    refuses(desk, "Only ¥300 of it remains", "formal-receipt", person="A", replaces=1)
    (issued,) = act(desk, "formal-receipt", person="A", replaces=1, remainder=True)["receipts"]
    assert (issued["total"], issued["tenders"], faults(desk)) == (300, {"cash": 300}, [])


def test_what_cost_nothing_gets_no_formal_receipt(desk):
    sell(desk, "Cola")
    act(desk, "discount", person="A", yen=150, reason="x")
    refuses(desk, "Nothing was paid", "formal-receipt", person="A")
