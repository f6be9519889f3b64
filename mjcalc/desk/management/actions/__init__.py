"""Actions on the shop's settings, clerks and devices, and on the derived lists."""
