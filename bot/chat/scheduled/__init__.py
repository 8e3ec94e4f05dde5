"""What the bot sends by the clock, with nobody waiting for it."""
