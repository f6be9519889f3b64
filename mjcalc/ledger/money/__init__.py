"""The ledger's money: entries, accounts, receipts, cash counts and closed days."""
