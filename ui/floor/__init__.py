"""The floor screen, and tables outside a game: seating, waiting, reservations, private tables."""
