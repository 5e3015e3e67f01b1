"""The workspace, and the only code that writes its files."""
