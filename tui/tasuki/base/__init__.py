"""What every other package needs: errors, the clock, messages, text and secrets."""
