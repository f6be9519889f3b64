"""The notes that the till offers for a bill."""

import pytest

from mjcalc.till.bills import likely_notes


@pytest.mark.parametrize(
    ("bill", "notes"),
    [(600, [1000, 5000, 10000]), (4200, [5000, 10000]), (5000, [10000]), (20000, [])],
)
def test_only_round_sums_above_the_bill_are_offered(bill, notes):
    assert likely_notes(bill) == notes
