"""The transcript viewer."""
