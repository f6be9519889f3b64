"""Bringing in a customer list or past results, and taking results back."""
