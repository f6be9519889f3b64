"""The accountant's journal: a period as balanced daily vouchers, in their program's format."""

from functools import cache

from mjcalc.desk.core.state import DeskState
from mjcalc.documents.files.journal_file import journal_csv
from mjcalc.ledger.figures import balances
from mjcalc.ledger.shop.terms import accounting_while
from mjcalc.shop.accounting import Program
from mjcalc.shop.calendar import Period
from mjcalc.till.vouchers import Posting, vouchers


def journal_file(state: DeskState, period: Period, program: Program) -> bytes:
    """Returns the journal as CSV, with today's account names and each rate's own tax class."""
    ledger, now, today = state.ledger, state.now(), state.shop.accounting
    as_it_was = cache(lambda rate: accounting_while(ledger, rate, now))

    def names(posting: Posting) -> tuple[str, str]:
        then = as_it_was(posting.rate) if posting.rate.percent else today
        name = today.account(posting.account, program)[0]
        return name, then.account(posting.account, program, posting.rate)[1]

    with ledger.snapshot():
        days = balances.day_sums(ledger, period)
    entries = (voucher for day, sums in days.items() for voucher in vouchers(day, sums))
    return journal_csv(entries, program, names)
