"""The handoff view and the brief."""
