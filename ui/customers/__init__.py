"""The customers screen: the list, each player's page, cautions and imports."""
