"""The actions of tournaments, leagues and races."""
