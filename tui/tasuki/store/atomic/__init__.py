"""Reading and replacing one file while agents write it without a lock."""
