"""Three-way merging of memory and ledger files by entry, for git."""
