"""What git says has happened since an entry or a note was written. Start at `gather`."""
