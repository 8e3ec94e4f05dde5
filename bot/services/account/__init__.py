"""A player's own settings, stats, data and table sessions."""
