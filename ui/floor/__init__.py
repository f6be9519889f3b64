"""All tables at a glance."""
