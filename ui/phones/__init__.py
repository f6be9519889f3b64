"""The window's side of the staff phones."""
