"""The screens of a channel's own game, and of races."""
