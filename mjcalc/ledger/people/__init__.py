"""Customers, staff and their visits."""
