"""The list of customers and staff, and admitting them."""
