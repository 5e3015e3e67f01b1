"""Agent sessions: their transcripts, what each wrote, and which are running."""
