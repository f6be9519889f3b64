"""The checks that `verify` runs. Most look only at the rows after a given id."""
