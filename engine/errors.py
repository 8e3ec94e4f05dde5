"""Refusals. Each message is a sentence that can be shown to a player."""


class KlondikeError(Exception):
    """The root of every refusal."""


class UnreadableText(KlondikeError, ValueError):
    """The text is not a card, move, deal or position."""


class IllegalMove(KlondikeError):
    """The rules forbid the move. The message names the rule."""


class AmbiguousMove(KlondikeError):
    """The text fits several moves. The message lists them."""
