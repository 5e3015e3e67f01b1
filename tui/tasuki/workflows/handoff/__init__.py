"""Batons and stashes, tied to the cases and sessions that they belong to."""
