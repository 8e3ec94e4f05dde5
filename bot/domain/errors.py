"""What can go wrong around a game."""

from engine import KlondikeError
from engine.messages import Code, later


class Trouble(Code):
    CONFLICT = later("Your game changed just as you asked, so nothing was done. Try again.")
    UNREADABLE_GAME = later(
        "Your saved game ({game}) is damaged and cannot be read. It has been left as it is for "
        "the bot's operator, and will not count as a loss. /solitaire new deals another."
    )


class Refusal(KlondikeError):
    """The request cannot be met, and nothing has changed."""


class Busy(Refusal):
    """A bounded resource is full."""


class Conflict(Refusal):
    """Another request changed the game first."""

    def __init__(self) -> None:
        super().__init__(Trouble.CONFLICT())


class SetupError(KlondikeError):
    """The operator has something to put right."""


class StorageError(KlondikeError):
    """The database failed. The message says how, and holds no path or password."""


class UnreadableGame(KlondikeError):
    def __init__(self, game_id: int) -> None:
        super().__init__(Trouble.UNREADABLE_GAME(game=str(game_id)))
