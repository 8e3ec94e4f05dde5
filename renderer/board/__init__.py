"""A position as a picture, a film or words."""
