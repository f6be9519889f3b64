"""Looking after the ledger from the window: backups, checks, upgrades and recovery."""
