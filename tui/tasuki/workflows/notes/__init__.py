"""Claude Code's own notes: retiring them, and what is wrong with their folder."""
