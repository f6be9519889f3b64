"""From tiles to a hand's value."""
