"""The reports screen: tallies, charts, rankings, the books, search and exports."""
