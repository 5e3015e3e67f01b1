"""From bytes to entries, and from an intended edit to splices. Touches no file."""
