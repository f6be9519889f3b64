"""First start and the shop's settings."""
