"""Handing work on: a short baton that the next session reads first, and stashes that it fetches."""
