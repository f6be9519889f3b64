"""The migrations, and all code that tells the rows of one format from another's.

The rest of `ledger` asks these modules by subject, and nothing above `ledger` imports them.
"""
