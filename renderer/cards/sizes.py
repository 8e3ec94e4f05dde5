"""A card's measurements, in pixels."""

CARD_WIDTH, CARD_HEIGHT = 110, 138
RADIUS = 9
INDEX_HEIGHT = 39
"""The strip along a card's top that holds its rank and suit. No card ever covers it."""
FAN_STEP = 59
"""How much of a card shows beside the next in the waste."""
UP_STEP = 46
"""How much of a face-up card shows above the next in a column."""
