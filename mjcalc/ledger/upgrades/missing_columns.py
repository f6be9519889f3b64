"""What stands in for the columns that older rows left empty."""

import json
from collections.abc import Callable

from mjcalc.ledger.file.store import Ledger
from mjcalc.shop.accounting import TaxRate
from mjcalc.shop.terms import RULE_SETS, Terms

IS_REDUCED = (
    """coalesce(reduced, tax_rate BETWEEN 1 AND 9 AND journal.id < (SELECT id FROM origin), 0)"""
)
"""SQL for an entry's reduced mark. Older formats stored none, and had no lower standard rate."""

YAKITORI = "coalesce(yakitori, 0)"
"""SQL for a standing's yakitori, which format 1 did not have."""


def rate_of_unrated_payout(ledger: Ledger) -> Callable[[str], TaxRate]:
    """Returns a function from a payout's account to its tax rate as at the upgrade.

    Formats 1 and 2 booked a payout without its rate, and kept no history of rates.
    """
    rows = ledger.tuples(
        "SELECT key, body, min(id) FROM term WHERE since IS NULL AND key != ? GROUP BY key",
        RULE_SETS,
    )
    return Terms.parse({key: json.loads(body) for key, body, _id in rows}).shop.tax_on_payout
