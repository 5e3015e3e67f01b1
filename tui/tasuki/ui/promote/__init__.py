"""Promoting an entry to its lasting home."""
