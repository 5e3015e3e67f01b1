"""Entries and notes that say the same thing, replace one another, or name a case."""
