"""The manager's settings, rule sets and devices, and the care of the ledger's file."""
