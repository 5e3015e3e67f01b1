"""Working memory: its entries' flags and the plans that change them."""
