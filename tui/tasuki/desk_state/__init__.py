"""What the open desk knows and remembers, apart from how it is drawn."""
