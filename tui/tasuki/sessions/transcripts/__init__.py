"""Reading the clients' transcripts, of any size. Nothing here writes."""
