"""Klondike itself: no Discord, no I/O, no clock.

The names exported here and by `engine.solver` are public. Every other module is private.
"""

from engine.board import Board
from engine.cards import Card, Suit
from engine.deals import Deal
from engine.errors import AmbiguousMove, IllegalMove, KlondikeError, UnreadableText
from engine.moves import Move
from engine.rules import Rules, Scoring

__all__ = [
    "AmbiguousMove",
    "Board",
    "Card",
    "Deal",
    "IllegalMove",
    "KlondikeError",
    "Move",
    "Rules",
    "Scoring",
    "Suit",
    "UnreadableText",
]
