"""The subcommands of mjcalc-cli."""
