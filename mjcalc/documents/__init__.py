"""Slips, sheets and reports as data, and the files that the shop imports and exports."""
