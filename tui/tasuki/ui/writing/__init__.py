"""How any screen previews, commits and undoes a change."""
