"""The cash drawer, and the close of each business day."""
