"""The views of what is kept for later: lessons, team concepts and the library."""
