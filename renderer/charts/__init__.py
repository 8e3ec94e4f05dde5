"""A player's stats, and the odds over a game."""
