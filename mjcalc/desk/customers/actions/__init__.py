"""Actions on the list of customers and staff."""
