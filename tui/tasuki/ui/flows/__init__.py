"""What each key of the desk does, from the first question to the commit."""
