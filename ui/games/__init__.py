"""The tables screen and its games: entering hands and results, settling and correcting."""
