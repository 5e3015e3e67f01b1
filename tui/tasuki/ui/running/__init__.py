"""The sessions that run now: listing them, and handing entries to one."""
