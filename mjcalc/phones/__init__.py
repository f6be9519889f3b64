"""The web server for staff phones and the room's board (a TV), and the pages that it serves."""
