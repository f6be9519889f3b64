"""The two ways of paying that the app names itself. A shop's own are stored by their names."""

CASH = "cash"
IMPORTED = "imported"
"""Fees of an imported game, which were taken elsewhere."""
