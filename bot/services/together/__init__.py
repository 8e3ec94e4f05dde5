"""Playing with others at the same time: a channel's own game, and races."""
