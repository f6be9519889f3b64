"""The actions of `desk/checkout`."""
