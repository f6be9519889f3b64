"""The daily tally."""
