"""Sums of the money that entries moved, from which a drawer is worked out."""

from typing import Any

from mjcalc.ledger.file.store import Ledger
from mjcalc.till.kinds import kinds_where

NO_LIMIT = 1 << 62

_CASH_KINDS = kinds_where(lambda nature: nature.tendered or nature.drawer == "moves")

FLOATS = "FROM journal INDEXED BY journal_float WHERE kind = 'float'"


def moved_cash(ledger: Ledger, condition: str, *values: object) -> list[Any]:
    return ledger.rows(
        f"""SELECT kind, label, sum(yen) FROM journal
        WHERE {condition} AND kind IN {_CASH_KINDS} AND moves IS NULL GROUP BY 1, 2, yen > 0""",
        *values,
    )
