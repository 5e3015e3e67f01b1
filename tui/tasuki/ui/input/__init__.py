"""Keys: their names, their actions and their order."""
