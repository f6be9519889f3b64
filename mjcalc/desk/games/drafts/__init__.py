"""Drafts: a hand or a result while it is tapped or typed in, before it becomes an action."""
