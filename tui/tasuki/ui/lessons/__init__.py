"""The lessons view."""
