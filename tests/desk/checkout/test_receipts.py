import pytest

from books import (
    buy,
    correct,
    last_entry,
    played,
    refund,
    refuses,
    sell,
    settle,
    take_back,
    words,
)
from mjcalc.documents.model import StampBox
from mjcalc.documents.papers.receipt import receipt_document
from support import act, run, set_shop, start, visit_of

pytestmark = pytest.mark.usefixtures("stocked")


def issue(desk, *keys, **chosen):
    issued = act(desk, "receipt", person="A", **chosen)["receipts"]
    return [tuple(receipt[key] for key in keys or ("total", "tenders")) for receipt in issued]


def document(desk, number=1):
    return receipt_document(desk.till.receipt(number))


def test_tax_is_rounded_once_a_rate(desk):
    for _game in range(3):
        settle(desk, start(desk, "ABCD", "yonma-advanced"), 1, 0, 2, 3)
    act(desk, "pay", person="A")
    assert issue(desk, "rates") == [({"10": [1500, 136]},)]
    assert "At 10% ¥1,500 tax included at 10% ¥136" in words(document(desk))


@pytest.mark.parametrize(
    ("registration", "yen", "tender", "stamped"),
    [
        ("T7000012050002", 54_998, "cash", False),
        ("T7000012050002", 55_000, "cash", True),
        ("T7000012050002", 55_000, "Card", False),
        ("", 49_999, "cash", False),
        ("", 50_000, "cash", True),
        ("", 54_000, "cash", True),
    ],
)
def test_room_for_a_revenue_stamp(desk, registration, yen, tender, stamped):
    set_shop(desk, items=[{"name": "Party", "yen": yen}], registration=registration)
    buy(desk, "Party", tender)
    issue(desk)
    assert isinstance(document(desk).blocks[-1], StampBox) is stamped


def test_receipts_run_without_gaps_and_cover_each_sale_once(desk, clock):
    sell(desk, "Noodles")
    refuses(desk, "payment first", "receipt", person="A")
    act(desk, "pay", person="A", given=1000)
    assert issue(desk, "number", "change") == [(1, 700)]
    first = words(document(desk))
    refuses(desk, "already", "receipt", person="A")
    clock.advance(days=1)
    take_back(desk, "Noodles")
    assert refund(desk) == {"cash": 300}
    assert issue(desk, "number", "kind", "tenders", "sold_on") == [
        (2, "refund", {"cash": -300}, ["2026-12-24"])
    ]
    slip = words(document(desk, 2))
    assert "Refund receipt" in slip and "tax included at 8% −¥22" in slip
    set_shop(desk, name="Renamed", reduced_tax_rate=5)
    assert words(document(desk)) == first and "Change ¥700" in first


def test_a_sale_taken_back_before_its_receipt_is_on_none(desk):
    buy(desk, "Noodles", "Card")
    take_back(desk, "Noodles")
    refund(desk)
    refuses(desk, "already", "receipt", person="A")
    buy(desk, "Cola")
    assert issue(desk) == [(150, {"cash": 150})]


def test_a_refund_and_a_new_sale_keep_their_own_tenders(desk):
    buy(desk, "Noodles")
    issue(desk)
    take_back(desk, "Noodles")
    refund(desk)
    buy(desk, "Cola")
    assert issue(desk) == [(-300, {"cash": -300}), (150, {"cash": 150})]


def test_a_refund_of_credit_from_an_earlier_visit_is_no_tender_of_a_new_sale(desk):
    buy(desk, "Noodles", "Card")
    issue(desk)
    take_back(desk, "Noodles")
    act(desk, "leave", person="A", unpaid=True)
    sell(desk, "Noodles")
    act(desk, "leave", person="A")
    take_back(desk, "Noodles")
    refund(desk)
    buy(desk, "Cola")
    assert issue(desk) == [(-300, {"Card": -300}), (150, {"cash": 150})]


@pytest.mark.parametrize("tenders", [["Card"], ["Card", "QR"], [None]])
def test_correcting_a_receipted_payment_stays_off_the_next_receipt(desk, tenders):
    buy(desk, "Noodles")
    issue(desk)
    for tender in tenders:
        act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender=tender, reason="x")
    buy(desk, "Cola", "QR")
    assert issue(desk) == [(150, {"QR": 150})]


def test_a_refund_made_after_its_slip_is_on_no_later_slip(desk):
    buy(desk, "Noodles")
    issue(desk)
    take_back(desk, "Noodles")
    assert issue(desk) == [(-300, {})]
    refund(desk)
    buy(desk, "Cola", "Card")
    assert issue(desk) == [(150, {"Card": 150})]
    take_back(desk, "Cola")
    refund(desk)
    assert issue(desk) == [(-150, {"Card": -150})]


def test_a_payment_corrected_before_its_receipt_has_no_change(desk):
    sell(desk, "Cola")
    act(desk, "pay", person="A", given=1000)
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender="Card", reason="x")
    assert issue(desk, "tenders", "change") == [({"Card": 150}, 0)]


def test_a_book_is_taxed_as_it_is_used(desk):
    buy(desk, "Tickets")
    assert issue(desk, "total", "rates") == [(1000, {})]
    game = played(desk, "BAC")
    assert issue(desk, "total", "rates", "tenders") == [(333, {"10": [333, 30]}, {})]
    body = desk.till.receipt(2).body
    assert (body.prepaid, body.on_account) == (333, 0)
    correct(desk, "void", game)
    assert issue(desk, "kind", "rates") == [("refund", {"10": [-333, -30]})]


def test_a_receipt_for_one_visit(desk):
    buy(desk, "Noodles")
    first = visit_of(desk, "A")
    act(desk, "leave", person="A")
    buy(desk, "Cola", "Card")
    assert issue(desk, visit=visit_of(desk, "A")) == [(150, {"Card": 150})]
    assert issue(desk, visit=first) == [(300, {"cash": 300})]


def test_an_imported_game_is_on_no_receipt(desk):
    final = {"type": "final", "order": [0, 1, 2]}
    record = {"profile": "sanma-flat30", "players": list("ABC"), "events": [final]}
    run("import", "-", "--db", desk.path, stdin=[record])
    buy(desk, "Cola")
    assert issue(desk) == [(150, {"cash": 150})]


def test_a_fee_that_a_ticket_paid_is_one_row_at_the_tickets_price(desk):
    buy(desk, "Tickets")
    issue(desk)
    game, *_later = (played(desk, "BAC") for _game in range(4))
    act(desk, "pay", person="A")
    issue(desk)
    rows = "Game fee ¥400 Game fee, by ticket ×2 ¥666 Game fee, by ticket ¥334 Total ¥1,400"
    assert rows in words(document(desk, 2))
    assert "Prepaid ticket ¥1,000 Cash ¥400" in words(document(desk, 2))
    correct(desk, "void", game)
    issue(desk)
    assert "Game fee, by ticket −¥333 Total −¥333" in words(document(desk, 3))


@pytest.mark.parametrize("then", ["nothing", "take-back", "tender", "discount", "exchange"])
def test_a_reprint_says_if_its_receipt_no_longer_holds(desk, then):
    set_shop(desk, items=[{"name": "Party", "yen": 54_000}])
    buy(desk, "Party")
    act(desk, "formal-receipt", person="A")
    do, keys = {
        "nothing": ("sell", {"person": "A", "item": "Party"}),
        "take-back": ("take-back", {"person": "A", "item": "Party"}),
        "tender": ("correct-payment", {"entry": last_entry(desk, "tender"), "tender": "Card"}),
        "discount": ("discount", {"person": "A", "yen": 100}),
        "exchange": ("formal-receipt", {"person": "A", "replaces": 1}),
    }[then]
    act(desk, do, reason="x", **keys)
    copy, holds = desk.papers.reprint(desk.till.receipt(1)), then == "nothing"
    assert ("no proof" not in words(copy), isinstance(copy.blocks[-1], StampBox)) == (holds, holds)


def test_a_corrected_name_asks_for_its_receipt_back_and_is_no_difference(desk):
    set_shop(desk, collect="after")
    game = played(desk)
    for name in "AB":
        act(desk, "formal-receipt", person=name)
    sell(desk, "Cola")
    act(desk, "pay", person="A")
    issue(desk)
    correct(desk, "amend", game, final={"order": [1, 0, 2]})
    notices = correct(desk, "correct-player", game, seat=0, person="H")["notices"]
    assert notices == ["A holds receipt No. 1 for this game. Ask for it back."]
    slip = words(desk.papers.slip_by_id(game))
    assert "changed the fees: B +¥200, H −¥200" in slip


def test_a_reduced_share_gets_no_formal_receipt(desk):
    sell(desk, "Noodles")
    act(desk, "pay-bill", person="A", shares=[{}, {}])
    act(desk, "discount", person="A", yen=100, reason="x")
    refuses(desk, "shared bill", "formal-receipt", person="A", replaces=1, remainder=True)


def test_a_running_table_is_discounted_once_it_has_ended(desk):
    act(desk, "rent", table="4卓", person="A")
    refuses(desk, "once it has ended", "discount", person="A", yen=100, reason="x")


def test_an_unknown_card_makes_no_customer(desk):
    refuses(desk, "nor anyone's member number", "sell", person="0999", item="Cola")


def test_a_refund_slip_is_not_exchanged_for_a_formal_receipt(desk):
    buy(desk, "Cola")
    act(desk, "receipt", person="A")
    take_back(desk, "Cola")
    refund(desk)
    (slip,) = act(desk, "receipt", person="A")["receipts"]
    refuses(desk, "not for a refund", "formal-receipt", person="A", replaces=slip["number"])
