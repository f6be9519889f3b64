"""The named checks that `verify` runs. Each looks at the rows after a given one."""
