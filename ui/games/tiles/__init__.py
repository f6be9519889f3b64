"""Entering a hand by its tiles."""
