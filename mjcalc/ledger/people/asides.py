"""Asides: text that belongs to a sealed row but may name a person, such as an addressee.

They are kept outside the chain, under that person, so that anonymising can erase them.
"""

from mjcalc.ledger.file.store import Ledger


def keep_aside(ledger: Ledger, row: int, person: int, text: str) -> None:
    if text:
        ledger.insert("aside", {"row": row, "person": person, "text": text})


def drop_aside(ledger: Ledger, row: int) -> None:
    ledger.write("DELETE FROM aside WHERE row = ?", row)


def erase_asides(ledger: Ledger) -> None:
    """Deletes the asides of everyone who is anonymised. A copy in an older format has none."""
    if ledger.value("SELECT 1 FROM sqlite_schema WHERE name = 'aside'"):
        ledger.write("DELETE FROM aside WHERE (SELECT anonymised FROM person WHERE id = person)")
