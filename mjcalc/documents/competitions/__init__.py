"""A competition's papers: its standings, its seating, cards and slips."""
