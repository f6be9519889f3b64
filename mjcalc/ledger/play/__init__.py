"""Games, their outcomes, and the floor."""
