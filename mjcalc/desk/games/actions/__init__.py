"""The actions of `desk/games`."""
