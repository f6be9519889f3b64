"""Entries that no action books, which `verify` has to notice."""

import pytest

from entries import GAME, line, tab

ITEM, CARD = line("item", 300), line("tender", 300, label="Card")
DISCOUNT = line("discount", -100, charge=1)


@pytest.mark.parametrize(
    "lines",
    [
        [line("item", -300)],
        [ITEM, line("item", -300, reverses=7)],
        [ITEM, DISCOUNT, line("item", -300, reverses=1)],
        [ITEM, line("discount", -100)],
        [ITEM, line("discount", -100, charge=7)],
        [ITEM, line("discount", -301, charge=1)],
        [ITEM, DISCOUNT, line("discount", 101, charge=1, source=2)],
        [ITEM, CARD, line("tender", -301, label="Card", source=2)],
        [ITEM, CARD, line("tender", -300, label="cash")],
    ],
)
def test_an_entry_that_fits_nothing_is_stray(lines):
    assert tab(*lines).allocation.stray == [len(lines)]


def test_money_that_names_no_payment_goes_back_by_its_tender_and_game():
    taken, back = (line("tender", yen, label="imported", game=GAME) for yen in (400, -400))
    own = tab(line("fee", 400, game=GAME), taken, ITEM, CARD, back)
    assert ([charge.unpaid for charge in own.charges], own.allocation.stray) == ([400, 0], [])
