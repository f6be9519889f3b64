"""Reports for the owner and the accountant, and the papers that staff print."""
