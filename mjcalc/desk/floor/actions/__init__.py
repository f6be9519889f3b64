"""Actions on tables, chairs, visits and reservations."""
