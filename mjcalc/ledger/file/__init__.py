"""The file itself: opening, transactions, seals, migrations, backups and `verify`."""
