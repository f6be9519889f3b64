"""What screens read. Nothing here writes."""
