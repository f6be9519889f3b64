"""The records of the till and the reports, apart from the rest so that the start loads none."""

from mjcalc.ledger.figures.finding import Search
from mjcalc.ledger.figures.reports import Dimension
from mjcalc.ledger.money.cash import CashCount, ToClose
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.money.receipts import Receipt

__all__ = ["CashCount", "Dimension", "Listed", "Receipt", "Search", "ToClose"]
