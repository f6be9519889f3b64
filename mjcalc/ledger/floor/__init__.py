"""Who sits where, who waits, and what is reserved."""
