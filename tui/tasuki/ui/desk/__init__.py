"""The main screen: memory, ledger and detail."""
