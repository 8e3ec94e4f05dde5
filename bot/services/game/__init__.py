"""Dealing a game, acting in it, and ending it."""
