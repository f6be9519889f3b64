"""The ledger's file: opening it, transactions, seals, backups and `verify`."""
