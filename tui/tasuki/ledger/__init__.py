"""The task ledger: cases, their flags and the plans that change them."""
