"""The two built-in tenders (ways of paying). A shop's own tenders are stored by their names."""

CASH = "cash"
IMPORTED = "imported"
"""The tender of an imported game's fees, which were collected elsewhere."""
