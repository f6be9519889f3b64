"""A business day's money as balanced vouchers for the accountant's journal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from mjcalc.shop.accounting import BAD_DEBT_AT, NO_TAX, SALES_AT, TAKEN_OUT, TENDER, TaxRate
from mjcalc.shop.tenders import CASH, IMPORTED


class CashMove(NamedTuple):
    account: str
    yen: int
    reason: str
    rate: TaxRate


def move_account(category: str, is_payout: bool) -> str:
    return category or ("other" if is_payout else "paid-in")


@dataclass
class DaySums:
    yen: Counter[str] = field(default_factory=Counter)
    """The day's yen by kind of entry."""
    by_rate: Counter[TaxRate] = field(default_factory=Counter)
    tenders: Counter[str] = field(default_factory=Counter)
    written_off: Counter[TaxRate] = field(default_factory=Counter)
    """The yen written off, by the sale's tax rate. Books of tickets, not yet taxed, are under 0."""
    moves: list[CashMove] = field(default_factory=list)
    difference: int = 0
    float_added: int = 0
    taken_out: int = 0


class Posting(NamedTuple):
    account: str
    yen: int
    """The amount: positive for a debit, and negative for a credit."""
    note: str = ""
    rate: TaxRate = NO_TAX


class Voucher(NamedTuple):
    day: date
    title: str
    postings: Sequence[Posting]


def _takings(sums: DaySums) -> Iterator[Posting]:
    yen = sums.yen
    for tender in sorted(sums.tenders, key=lambda name: (name != CASH, name)):
        account = {CASH: "cash", IMPORTED: "elsewhere"}.get(tender)
        yield Posting(account or TENDER + tender, sums.tenders[tender], "" if account else tender)
    yield Posting("prepaid", yen["redeemed"], "回数券使用")
    for rate in sorted(sums.written_off, reverse=True):
        account = f"{BAD_DEBT_AT}{rate.percent}" if rate.percent else "bad-debt"
        yield Posting(account, sums.written_off[rate], rate=rate)
    for rate in sorted(sums.by_rate, reverse=True):
        yield Posting(f"{SALES_AT}{rate.percent}", -sums.by_rate[rate], rate=rate)
    yield Posting("prepaid", -yen["book"], "回数券販売")
    yield Posting("forfeit", yen["forfeit"])
    charged = sums.by_rate.total() - yen["redeemed"] + yen["book"] + yen["write_off"]
    yield Posting("unpaid", charged - sums.tenders.total() - yen["forfeit"], "未会計")


def vouchers(day: date, sums: DaySums) -> Iterator[Voucher]:
    """Yields a day's vouchers: its takings, and one for each other line of the cash book.

    They are always in Japanese, as the accounting programs are.
    """
    entries = [("日計", list(_takings(sums)))]
    for account, yen, reason, rate in sums.moves:
        title = "出金" if yen < 0 else "入金"
        entries.append(
            (f"{title} {reason}", [Posting("cash", yen), Posting(account, -yen, rate=rate)])
        )
    over = sums.difference
    entries.append(("現金過不足", [Posting("cash", over), Posting("difference", -over)]))
    for title, yen in (("釣銭準備金", sums.float_added), ("レジ締め 現金回収", -sums.taken_out)):
        entries.append((title, [Posting("cash", yen), Posting(TAKEN_OUT, -yen)]))
    for title, postings in entries:
        if made := [posting for posting in postings if posting.yen]:
            yield Voucher(day, title, made)
