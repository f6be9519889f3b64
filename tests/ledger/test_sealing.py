import pytest

from mjcalc.shop.calendar import Stamp
from support import act, faults


def test_a_fraction_is_never_booked(desk):
    with pytest.raises(TypeError), desk.ledger.transaction():
        desk.ledger.book("duty", Stamp(desk.state.now(), desk.state.today()), person=1.5)


@pytest.mark.parametrize("reason", ["café", "𠮷田 🀄", 'a "b" \\ 100%s', "one\ntwo\tthree"])
def test_any_text_verifies(desk, reason):
    act(desk, "cash", yen=100, reason=reason)
    assert faults(desk) == []
