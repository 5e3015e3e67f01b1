"""The end-of-day review: rows to clear, tomorrow's first steps, and their block in the daily note."""
