"""Drawing in palette indices, and writing the result as a PNG or a GIF."""

ALT_TEXT_LIMIT = 1024
"""The characters that Discord allows in a picture's description."""
