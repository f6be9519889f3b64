"""Paying, refunding, writing off and correcting a payment."""

import pytest

from books import (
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
    settle,
    take_back,
)
from support import act, faults, run, set_shop, start

pytestmark = pytest.mark.usefixtures("stocked")


def paid_instead(desk, tender):
    return act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender=tender, reason="x")


def shown(desk):
    return {each.visit.person.name: each.yen for each in desk.till.differences()}


def test_part_payment_change_and_tenders(desk):
    sell(desk, "Noodles")
    refuses(desk, "Only cash", "pay", person="A", tender="Card", given=500)
    refuses(desk, "Gold is not one of cash, Card, QR", "pay", person="A", tender="Gold")
    assert act(desk, "pay", person="A", tender="Card", given=100)["change"] == 0
    refuses(desk, "account is still open", "leave", person="A")
    assert act(desk, "pay", person="A", given=1000)["change"] == 800
    paid_instead(desk, "Card")
    assert look(desk, "tenders", "drawer", "accounts") == ({"Card": 300}, 0, {})


def test_a_square_account_has_nothing_to_pay_refund_or_write_off(desk):
    buy(desk, "Cola")
    refuses(desk, "Nothing is due", "pay", person="A")
    refuses(desk, "nothing to refund", "refund", person="A")
    refuses(desk, "Nothing is due", "write-off", person="A", reason="x")
    refuses(desk, "Nobody is called “Z”", "pay", person="Z")


def test_a_part_payment_goes_to_the_oldest_visit(desk):
    sell(desk, "Noodles")
    act(desk, "leave", person="A", unpaid=True)
    sell(desk, "Cola")
    act(desk, "pay", person="A", tender="Card", given=200)
    act(desk, "pay", person="A")
    take_back(desk, "Noodles")
    assert refund(desk) == {"Card": 200, "cash": 100}


def test_a_discount_gives_back_the_last_of_several_payments(desk):
    sell(desk, "Noodles")
    act(desk, "pay", person="A", tender="Card", given=200)
    act(desk, "pay", person="A", tender="QR")
    act(desk, "discount", person="A", yen=150, reason="cold")
    assert refund(desk) == {"QR": 100, "Card": 50}


@pytest.mark.parametrize("do", ["leave", "refund"])
def test_a_credit_keeps_its_tender_on_another_visit(desk, do):
    buy(desk, "Noodles", "Card")
    payment = last_entry(desk, "tender")
    take_back(desk, "Noodles")
    act(desk, "leave", person="A", unpaid=True)
    sell(desk, "Cola")
    act(desk, do, person="A", **({"unpaid": True} if do == "leave" else {}))
    refuses(desk, "another visit", "correct-payment", entry=payment, tender="QR", reason="x")
    take_back(desk, "Cola")
    assert refund(desk) == {"Card": 300 if do == "leave" else 150}
    assert look(desk, "tenders", "drawer") == ({}, 0)


def test_what_is_collected_at_a_table_leaves_older_debts_alone(desk):
    set_shop(desk, collect="after")
    sell(desk, "Noodles")
    game = played(desk)
    act(desk, "pay", person="A", tender="Card")
    correct(desk, "void", game)
    assert refund(desk) == {"cash": 600}


@pytest.mark.parametrize("do", ["cancel", "void", "abandon", "take-over"])
def test_a_fee_in_advance_does_not_pay_for_what_is_bought_during_the_game(desk, do):
    set_shop(desk, collect="before")
    game = start(desk)
    sell(desk, "Noodles")
    act(desk, "pay", person="A", tender="Card", given=100)
    act(desk, "pay", person="A", tender="QR")
    if do == "take-over":
        act(desk, do, table="1卓", chair=0, person="D")
    else:
        correct(desk, do, game)
    assert refund(desk) == {"cash": 400}


def test_a_fee_in_advance_is_a_credit_once_its_game_is_cancelled(desk):
    set_shop(desk, collect="before")
    act(desk, "cancel", game=start(desk))
    sell(desk, "Noodles", quantity=2)
    act(desk, "pay", person="A", tender="Card")
    buy(desk, "Cola", "QR")
    take_back(desk, "Cola")
    assert refund(desk) == {"QR": 150}


def test_a_refund_while_a_game_runs_leaves_its_fee_alone(desk):
    set_shop(desk, collect="before")
    game = start(desk)
    buy(desk, "Noodles", "Card")
    take_back(desk, "Noodles")
    assert (refund(desk), faults(desk)) == ({"Card": 300}, [])
    assert settle(desk, game)["collected"] == {"A": 200}


def test_a_debt_that_is_written_off_stays_a_sale_and_can_be_restored(desk):
    sell(desk, "Noodles")
    act(desk, "pay", person="A", given=100)
    act(desk, "write-off", person="A", reason="moved away")
    assert look(desk, "accounts", "sales", "drawer") == ({}, 300, 100)
    act(desk, "take-back", entry=last_entry(desk, "write_off"), reason="came back")
    assert due(desk) == 200


def test_what_was_written_off_is_not_refunded(desk):
    sell(desk, "Noodles")
    act(desk, "pay", person="A", given=100)
    act(desk, "write-off", person="A", reason="moved away")
    assert take_back(desk, "Noodles") == {"A": -100}


def test_a_credit_that_is_written_off_moves_no_money(desk):
    buy(desk, "Noodles")
    take_back(desk, "Noodles")
    act(desk, "write-off", person="A", reason="never came back")
    assert look(desk, "accounts", "sales", "drawer") == ({}, 0, 300)


def test_a_payment_that_was_never_made_is_owed_again(desk):
    buy(desk, "Cola")
    assert paid_instead(desk, None)["accounts"] == {"A": 150}
    assert (look(desk, "drawer"), shown(desk)) == (0, {"A": 150})


def test_which_payments_cannot_be_corrected(desk):
    buy(desk, "Cola")
    payment = last_entry(desk, "tender")

    def cannot(cause, entry, tender="Card"):
        refuses(desk, cause, "correct-payment", entry=entry, tender=tender, reason="x")

    cannot("how it was booked", payment, "cash")
    cannot("Gold is not one of", payment, "Gold")
    cannot("not a payment that stands", last_entry(desk, "item"))
    take_back(desk, "Cola")
    refund(desk)
    cannot("has been refunded", payment)
    cannot("not a payment that stands", last_entry(desk, "tender"))
    set_shop(desk, collect="before")
    start(desk)
    cannot("is on no account", last_entry(desk, "tender"))
    record = {"profile": "sanma-flat30", "events": [{"type": "final", "order": [0, 1, 2]}]}
    run("import", "-", "--db", desk.path, stdin=[record])
    cannot("not a payment that stands", last_entry(desk, "tender"))


def test_a_difference_is_shown_until_it_is_paid_refunded_or_kept(desk):
    set_shop(desk, collect="after")
    game = played(desk)
    sell(desk, "Cola", "B")
    correct(desk, "amend", game, final={"order": [1, 0, 2]})
    act(desk, "free-game", person="C", game=game)
    assert shown(desk) == {"A": -200, "B": 200, "C": -400}
    refund(desk)
    act(desk, "pay", person="B")
    act(desk, "keep-on-account", person="C")
    assert (shown(desk), look(desk, "accounts")) == ({}, {"C": -400})


def test_a_correction_that_only_lowers_a_debt_leaves_nothing_to_settle(desk):
    correct(desk, "amend", played(desk), final={"order": [1, 0, 2]})
    assert (shown(desk), due(desk)) == ({"B": 200}, 400)


def test_correcting_cash_that_a_close_has_counted_is_explained_first(desk):
    buy(desk, "Cola")
    assert act(desk, "close", counted=0)["difference"] == -150
    with refused(desk, "off by ¥150", "confirm"):
        paid_instead(desk, "Card")
    entry = last_entry(desk, "tender")
    act(desk, "correct-payment", entry=entry, tender="Card", reason="x", confirmed=True)
    assert act(desk, "count", counted=0)["difference"] == 150
