"""The tile picker, which values a hand from its tiles, and the calculator screen."""
