"""The actions of `desk/floor`."""
