"""Running sessions: what their hooks report, and the way back into one."""
