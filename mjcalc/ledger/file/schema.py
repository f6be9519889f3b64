"""The ledger's application id, format and sealed tables. `ledger/upgrades` creates the tables."""

APPLICATION_ID = 0x4D4A4331  # "MJC1"
VERSION = 3
"""The current ledger format, which is also the number of migrations."""

# Rows of these tables are never changed. They share one sequence of ids and one hash chain.
SEALED_TABLES = (
    "visit",
    "departure",
    "rulebook",
    "game",
    "seat",
    "step",
    "outcome",
    "standing",
    "journal",
    "receipt",
    "cash_count",
    "action",
    "redating",
    "noted",
    "recount",
    "reopening",
    "origin",
    "arguments",
    "term",
    "called_off",
    "secret",
    "duty",
    "device",
    "caution",
    "reservation",
    "reservation_end",
    "rental",
    "count_try",
    "restoration",
    "competition",
    "competition_step",
    "pass",
    "withdrawn",
)
