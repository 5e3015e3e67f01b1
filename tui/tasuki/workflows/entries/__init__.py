"""What can be done to entries and cases alike."""
