"""The first start, which sets up a new shop a step at a time."""
