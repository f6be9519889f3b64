"""What staff do, one method each."""
