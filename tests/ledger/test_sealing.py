import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjcalc.ledger.file.sealing import seal, shapes
from support import act, faults

VALUES = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.text()


@given(st.dictionaries(st.sampled_from(["at", "label", "yen", "a_b"]), VALUES, min_size=1))
def test_the_quick_seal_is_the_seal_of_the_rows_json(columns):
    row = {"id": 7, "kind": "fee", **columns}
    values = tuple(row.values())
    stored = {k: +v if type(v) is bool else v for k, v in row.items() if v is not None}
    head, _values = shapes("journal", tuple(row))(tuple(map(type, values))).sealed(b"x", values)
    assert head == seal(b"x", "journal", stored)


def test_a_fraction_is_never_booked(desk):
    with pytest.raises(TypeError, match="whole numbers"), desk.ledger.transaction():
        desk.ledger.book("rulebook", None, body=1.5)


@pytest.mark.parametrize("reason", ["café", "𠮷田 🀄", 'a "b" \\ 100%s', "one\ntwo\tthree"])
def test_any_text_verifies(desk, reason):
    act(desk, "cash", yen=100, reason=reason)
    assert faults(desk) == []
