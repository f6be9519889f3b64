"""A house's rules as data. A complete set of them is called a profile, or a rule set."""
