"""What others have added, edited, finished or removed in memory, the ledger, lessons and notes."""
