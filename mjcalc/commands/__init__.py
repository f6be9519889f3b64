"""The subcommands of `mjcalc-cli`, and the options and output that they share."""
