"""The rule sets and their editor."""
