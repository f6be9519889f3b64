"""The spreadsheets that a shop brings: its customer lists and its past results."""
