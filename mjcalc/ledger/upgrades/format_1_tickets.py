"""Format 1's tickets, which a guest without a name could take home."""

import json

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.upgrades.origin import origin_of


def nameless_holders(ledger: Ledger) -> list[tuple[int, int]]:
    """Returns (visit, person) for each guest who took tickets home and still has no name."""
    return list(
        ledger.tuples(
            """SELECT visit, person FROM json_each(?) CROSS JOIN visitor ON visit = value
            JOIN person ON person.id = person WHERE name = '' AND NOT anonymised""",
            json.dumps(origin_of(ledger).guests_with_tickets),
        )
    )
