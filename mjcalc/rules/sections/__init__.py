"""A file for each section of a profile."""
