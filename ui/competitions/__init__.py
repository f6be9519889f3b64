"""The screen for tournaments, leagues and races."""
