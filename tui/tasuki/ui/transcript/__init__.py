"""The transcript of the session that wrote something, and going back into that session."""
