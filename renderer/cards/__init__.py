"""The faces and backs of the cards, which every picture shares."""
