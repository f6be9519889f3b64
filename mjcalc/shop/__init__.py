"""What the manager sets: prices, tax, safeguards, printers and the business calendar."""
