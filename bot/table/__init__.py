"""The browser front end: a page on which a player drags the cards of their current game."""
