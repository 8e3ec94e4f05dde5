"""The exceptions. Each one's `str` is a sentence in English."""

from engine.messages import Code, Message


class KlondikeError(Exception):
    """The root of every refusal.

    One that a player may meet is raised with a `Message`, so that it can be told apart by its
    code and worded in their language. One for an operator or a programmer may hold plain text.
    """


class UnreadableText(KlondikeError, ValueError):
    """The text is not a card, move, deal or position."""


class IllegalMove(KlondikeError):
    """The rules forbid the move. The message names the rule."""


class AmbiguousMove(KlondikeError):
    """The text fits several moves. The message lists them."""


def message_of(error: KlondikeError) -> Message | None:
    return error.args[0] if error.args and isinstance(error.args[0], Message) else None


def code_of(error: KlondikeError) -> Code | None:
    message = message_of(error)
    return message.code if message else None
