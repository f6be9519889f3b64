"""Tallies, rankings and lists of entries."""
