"""Entering, settling and correcting games."""
