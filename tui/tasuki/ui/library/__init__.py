"""The library view."""
