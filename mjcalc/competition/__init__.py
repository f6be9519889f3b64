"""Competitions as pure code: who sits with whom, and who stands where."""
