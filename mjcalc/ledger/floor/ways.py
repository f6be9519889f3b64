"""How each visitor last paid at a table. It is working state, and ends with the visit."""

from collections.abc import Mapping

from mjcalc.ledger.file.store import Ledger
from mjcalc.shop.tenders import Way


def load_ways(ledger: Ledger) -> dict[int, Way]:
    return dict(ledger.tuples("SELECT visit, tender FROM way"))


def keep_ways(ledger: Ledger, ways: Mapping[int, Way]) -> None:
    ledger.write("DELETE FROM way WHERE visit NOT IN open_visit")
    for visit, way in ways.items():
        ledger.write("REPLACE INTO way VALUES (?, ?)", visit, way)
