"""Customers' accounts: sales, payments and receipts."""
