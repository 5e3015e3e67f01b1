"""Ending a session: what it has left behind, what is not saved, and which sessions just stopped."""
