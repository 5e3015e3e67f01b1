"""Finding the files in which people and their tools keep work, with no settings."""
