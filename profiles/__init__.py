"""The shipped rule sets, one TOML file each."""
