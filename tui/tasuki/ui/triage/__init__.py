"""Deciding on entries one at a time."""
