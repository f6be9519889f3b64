"""Tallies, reports, rankings and searches."""
