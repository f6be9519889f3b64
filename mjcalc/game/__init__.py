"""The flow and settlement of a game: events in, state out."""
