"""Connecting a client: edits of its project files that add only our part, and take only that out."""
