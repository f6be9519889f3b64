"""Actions that enter, settle and correct games."""
