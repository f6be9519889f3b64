"""The actions of `desk/cash`."""
