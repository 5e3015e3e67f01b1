"""The list of what others have changed."""
