"""The server for staff phones and the room's board."""
