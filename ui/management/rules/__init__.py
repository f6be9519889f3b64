"""The manager's screen for rule sets, and its editor."""
