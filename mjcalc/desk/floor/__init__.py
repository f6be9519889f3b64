"""Tables, chairs, the waiting list, reservations and private tables."""
