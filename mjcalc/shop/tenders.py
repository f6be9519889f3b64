"""The two built-in tenders (ways of paying). A shop's own tenders are stored by their names."""

Way = str | None
"""How a seat pays at the table: by a tender, or with None later, on the account."""

CASH = "cash"
IMPORTED = "imported"
"""The tender of an imported game's fees, which were collected elsewhere."""
