"""The manager's screens: rule sets and settings."""
