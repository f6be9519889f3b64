"""The window's side of the staff phones: running their server, and pairing a device."""
