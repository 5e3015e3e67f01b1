"""Work that crosses practices. The TUI and the CLI both call these."""
