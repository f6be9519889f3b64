"""Slips, sheets and reports, as data and as HTML."""
