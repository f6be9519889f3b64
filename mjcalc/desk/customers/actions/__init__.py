"""The actions of `desk/customers`."""
