"""Copying an entry to its lasting home."""
