"""Hints and verdicts during a game, and reviews after it."""
