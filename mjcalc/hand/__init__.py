"""Scoring a winning hand from its tiles: yaku, han, fu and chips."""
