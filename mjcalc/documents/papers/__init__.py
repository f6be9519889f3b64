"""What is handed over or pinned up: slips, receipts and sheets."""
