"""Agent clients' transcripts, which are only ever read: who wrote what, and the way back there."""
