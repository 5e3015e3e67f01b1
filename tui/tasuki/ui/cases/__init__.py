"""The keys, questions and resume checklist of a ledger case."""
