"""A position in, bytes or text out. Private."""
