"""The files that the shop imports and exports."""
