"""The real clients against a scripted model."""
