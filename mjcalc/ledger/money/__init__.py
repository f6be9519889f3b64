"""The journal, accounts, receipts, cash counts and closed days."""
