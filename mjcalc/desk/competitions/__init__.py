"""Tournaments, leagues and races: their actions, and what their screens show."""
