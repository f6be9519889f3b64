"""The widgets, dialogs and layout helpers that several screens share."""
