"""The team concepts view."""
