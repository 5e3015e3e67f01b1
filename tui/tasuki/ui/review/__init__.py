"""The end-of-day review on the screen."""
