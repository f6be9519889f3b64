"""Accounts, payment and receipts."""
