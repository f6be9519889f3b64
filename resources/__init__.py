"""Templates, translations, style and icon."""
