"""A change to a file as a value: its hunks, finding them again after other edits, and their diff."""
