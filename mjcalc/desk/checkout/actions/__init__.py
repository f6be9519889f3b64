"""Actions on customers' accounts."""
