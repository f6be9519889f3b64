"""Tallies, charts, ranking and search."""
