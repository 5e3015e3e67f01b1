"""The record of changes, and what reads it: undo, recovery after a crash, and noticing a lost change."""
