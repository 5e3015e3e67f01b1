"""Claude Code's own notes on the desk."""
