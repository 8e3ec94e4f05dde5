"""A finished game: its decisions, its turning point, and what there is to learn from it."""
