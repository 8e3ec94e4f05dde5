"""A player's settings, stats, data and help pages."""
