"""Building the Windows installer on Linux, and checking it under Wine."""
