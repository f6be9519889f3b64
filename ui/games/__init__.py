"""The tables: seating, entering hands and results, settling."""
