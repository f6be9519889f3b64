"""Documents onto paper, PDF and the screen."""
