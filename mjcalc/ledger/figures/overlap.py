"""Detecting that two ledgers hold the same entries of a period, as a ledger and its copy do."""

from dataclasses import dataclass

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.upgrades.identity import lineage
from mjcalc.shop.calendar import Period

# For each sealed table that reports add up, the SQL for the ids of its rows in a period.
_ROWS_OF_PERIOD = {
    "journal": "SELECT id FROM journal WHERE kind != 'float' AND day BETWEEN ?1 AND ?2",
    "outcome": "SELECT outcome AS id FROM result WHERE day BETWEEN ?1 AND ?2",
    "visit": "SELECT visit AS id FROM attendance WHERE day BETWEEN ?1 AND ?2",
    "cash_count": "SELECT id FROM cash_count WHERE day BETWEEN ?1 AND ?2",
}


@dataclass(frozen=True)
class Fingerprint:
    """The seals of a period's first and last row in each sealed table that reports add up.

    Copies agree up to the row at which they parted, so if they share any row they share a first.
    """

    lineage: str | None
    first: frozenset[bytes]
    last: frozenset[bytes]

    def overlaps(self, other: "Fingerprint") -> bool:
        return self.lineage == other.lineage and bool(self.first & other.first)


def fingerprint(ledger: Ledger, period: Period) -> Fingerprint:
    ends = [
        ledger.column(
            f"""SELECT seal FROM (SELECT min(id) AS one, max(id) AS other FROM ({rows}))
            JOIN {table} ON id IN (one, other) ORDER BY id""",
            period.first,
            period.last,
        )
        for table, rows in _ROWS_OF_PERIOD.items()
    ]
    return Fingerprint(
        lineage(ledger),
        frozenset(seals[0] for seals in ends if seals),
        frozenset(seals[-1] for seals in ends if seals),
    )
