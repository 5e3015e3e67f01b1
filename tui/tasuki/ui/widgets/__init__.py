"""The widgets, screens and dialogs that features share."""
