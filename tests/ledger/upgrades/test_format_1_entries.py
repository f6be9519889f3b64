"""What format 1 booked named no charges. It is read as it would be booked today."""

from dataclasses import replace

import pytest

from entries import GAME, VISIT, line, tab
from mjcalc.ledger.money.accounts import OpenGame, waits
from mjcalc.ledger.upgrades.format_1_games import tickets_due_again
from mjcalc.refusal import Refusal
from mjcalc.shop.settings import Shop
from mjcalc.till import fees, reductions
from mjcalc.till.accounts import Account
from mjcalc.till.bills import bill_of
from mjcalc.till.next_receipts import next_receipts
from mjcalc.till.takings import Takings
from mjcalc.till.tickets import Ticket, TicketBook

FEE = line("fee", 400, game=GAME)
COLA, NOODLES = line("item", 150), line("item", 300, tax_rate=8)


def nets(own):
    return [charge.net for charge in own.charges]


def paid(yen, tender="cash", **columns):
    return line("tender", yen, label=tender, **columns)


def test_a_discount_lies_on_the_newest_earlier_charges_at_its_rate():
    own = tab(old=[FEE, COLA, NOODLES, line("discount", -200), COLA])
    assert nets(own) == [350, 0, 300, 150]


def test_a_ticket_clears_its_games_fee_before_any_discount():
    own = tab(old=[COLA, FEE, line("discount", -100), line("ticket", -400, game=GAME)])
    assert nets(own) == [50, 0]


def test_a_charge_takes_only_its_share_of_a_discount_with_it():
    old = [FEE, COLA, line("discount", -200)]
    lines = reductions.take_back_charge(tab(old=old), tab(old=old).entry(2), "x")
    own = tab(*lines, old=old)
    assert (nets(own), own.due, own.allocation.stray) == ([350], 350, [])
    reductions_left = reductions.take_back_reduction(own, own.entry(3), "x")
    own = tab(*lines, *reductions_left, old=old)
    assert (nets(own), own.due, own.allocation.stray) == ([400], 400, [])
    with pytest.raises(Refusal, match="already been taken back"):
        reductions.take_back_reduction(own, own.entry(3), "x")


def test_a_discount_that_outlived_its_game_is_owed_in_cash_until_it_is_taken_back():
    old = [FEE, line("discount", -100), line("fee", -400, game=GAME, reverses=1)]
    own = tab(old=old)
    assert Account([own]).refunds == {"cash": 100}
    own = tab(*reductions.take_back_reduction(own, own.entry(2), "x"), old=old)
    assert (own.due, own.credit, own.allocation.stray) == (0, [], [])


@pytest.mark.parametrize(
    ("handed_back", "left"),
    [("Card", {"cash": 300, "Card": 200}), ("QR", {"cash": 200, "Card": 300})],
)
def test_a_refund_comes_off_its_own_tender_or_else_the_last(handed_back, left):
    own = tab(old=[paid(300, "Card"), paid(300), paid(-100, handed_back)])
    assert Account([own]).refunds == left


def test_handing_back_more_than_was_paid_made_a_debt():
    own = tab(old=[paid(100), paid(-400)])
    assert (own.due, [charge.unpaid for charge in own.charges]) == (300, [300])


def reopened(*ticket):
    """Format 1 reversed a game's entries when it reopened it."""
    first = tab(old=[FEE, *ticket]).entries
    return tab(old=[FEE, *ticket, *(entry.reversal("x") for entry in first)])


def test_a_reopening_waits_until_the_game_is_settled_again():
    open_games = {GAME: OpenGame(frozenset([VISIT]), reopened_by=1)}
    assert [waits(entry, open_games) for entry in reopened().entries] == [False, True]


def test_the_debt_of_a_reopened_game_cannot_be_written_off_or_split():
    own = reopened()
    with pytest.raises(Refusal, match="Settle the reopened game first"):
        Account([replace(own, entries=own.entries[:1])]).write_off("x")
    with pytest.raises(Refusal, match="Settle the reopened game first"):
        bill_of([replace(own, entries=own.entries[:1])], ())


@pytest.mark.parametrize(
    ("label", "ticket"),
    [(None, None), ("free", Ticket(None)), ("prepaid", Ticket(TicketBook(None, 2)))],
)
def test_settling_again_restores_the_ticket_that_a_reopening_took(label, ticket):
    own = reopened(*([line("ticket", -400, game=GAME, label=label)] if label else []))
    books, due = [TicketBook(None, 2)], tickets_due_again(own.entries)
    gap = fees.gap([FEE], own.entries, lambda _visit: own, lambda _visit: books, {}, due_again=due)
    assert (gap.added, gap.cleared_by.get(VISIT), gap.unpaid) == ([FEE], ticket, {})


@pytest.mark.parametrize(("book", "used"), [(None, 0), (TicketBook(None, 2), -1)])
def test_neither_a_free_game_nor_an_old_ticket_is_a_sale(book, used):
    (cleared,) = Ticket(book).lines(FEE, charge=1)
    assert (cleared.kind, cleared.yen, cleared.tickets) == ("ticket", -400, used)


def test_a_discount_that_its_rate_cannot_hold_goes_on_a_refund_slip():
    own = tab(old=[NOODLES, COLA, line("discount", -100), line("discount", -80), paid(270)])
    bodies = next_receipts(Takings([own], []), [VISIT], Shop(name="X"))
    assert [body.by_rate for body in bodies] == [{10: -80}, {10: 50, 8: 300}]


@pytest.mark.parametrize(("left", "holders", "paid"), [(1, "AA", 1), (2, "AA", 2), (1, "AB", 2)])
def test_a_last_ticket_pays_one_seat_of_people_who_were_merged(left, holders, paid):
    seats = [fees.Seat(chair, chair + 1, chair + 1, False, 400, 0) for chair in range(2)]
    wanted = fees.charges(seats, None, GAME, 10, "1")
    gap = fees.gap(
        wanted, [], None, lambda visit: [TicketBook(None, left, holder=holders[visit - 1])], {}
    )
    assert (len(gap.cleared_by), sum(gap.unpaid.values())) == (paid, 400 * (2 - paid))
