"""Actions on the cash drawer and the business day."""
