from datetime import date

import pytest

from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period


def period(text):
    return Period(*map(date.fromisoformat, text.split()))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2026-12-01 2026-12-31", "2027-01-01 2027-01-31"),
        ("2027-10-01 2027-11-30", "2027-12-01 2028-01-31"),
        ("2028-02-01 2028-02-29", "2028-03-01 2028-03-31"),
        ("2026-12-25 2026-12-31", "2027-01-01 2027-01-07"),
    ],
)
def test_a_period_steps_by_whole_months_or_else_by_its_days(earlier, later):
    assert (period(earlier).stepped(1), period(later).stepped(-1)) == (
        period(later),
        period(earlier),
    )


def test_a_period_cannot_run_backwards():
    with pytest.raises(Refusal, match="ends before it begins"):
        period("2026-12-02 2026-12-01")


def test_a_longer_period_is_compared_with_the_one_before_it():
    period = Period(date(2026, 3, 1), date(2026, 4, 30))
    assert period.compared(date(2026, 6, 1)) == {
        "before": Period(date(2026, 1, 1), date(2026, 2, 28)),
        "last_year": Period(date(2025, 3, 1), date(2025, 4, 30)),
    }
