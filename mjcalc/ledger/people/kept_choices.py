"""What was chosen for the files that were last imported, to be offered for the next like them."""

import json
from collections.abc import Sequence

from mjcalc.ledger.file.store import Ledger, compact

_KEPT = 20


def keep(ledger: Ledger, kind: str, headings: Sequence[str], body: object) -> None:
    ledger.write("DELETE FROM kept_choice WHERE (kind, headings) = (?, ?)", kind, compact(headings))
    row = {"kind": kind, "headings": compact(headings), "body": compact(body)}
    ledger.write(
        "DELETE FROM kept_choice WHERE rowid <= ?", ledger.insert("kept_choice", row) - _KEPT
    )


def latest_first(ledger: Ledger, kind: str) -> list[tuple[list[str], object]]:
    rows = ledger.tuples(
        "SELECT headings, body FROM kept_choice WHERE kind = ? ORDER BY rowid DESC", kind
    )
    return [(json.loads(headings), json.loads(body)) for headings, body in rows]
