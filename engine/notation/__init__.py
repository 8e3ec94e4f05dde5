"""Moves as people type and read them: text, then tokens, then steps, then legal moves."""
