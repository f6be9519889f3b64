"""The till screen: customers' accounts, sales, payments and receipts."""
