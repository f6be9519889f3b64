"""What taps fill in, before it becomes an action."""
