"""The profile model: every house rule as data."""
