"""The shop's books, in one SQLite file."""
