"""The shop's terms, secrets, devices and clerk on duty, as sealed rows."""
