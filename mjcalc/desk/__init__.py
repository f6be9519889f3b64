"""The front desk: the actions that change the books and the views that screens read, by subject."""
