"""The settings screen with its pages, and the dialog of a shop's first start."""
