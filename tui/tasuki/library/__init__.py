"""The project's documents: who wrote each, what links to it, and whether it was read again."""
