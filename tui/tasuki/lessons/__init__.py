"""Lessons and the knowledge notes beside them."""
