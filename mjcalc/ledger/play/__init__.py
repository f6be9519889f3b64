"""Games in the ledger: their steps, outcomes and results, and their import and export."""
