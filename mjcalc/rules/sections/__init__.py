"""The declarations of the settings, in one module for each section of a profile."""
