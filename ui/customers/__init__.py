"""The customer list, and each player's page."""
