"""Which session wrote an entry."""
