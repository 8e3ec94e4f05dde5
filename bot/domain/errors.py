"""What can go wrong around a game. Each message can be shown as it is."""

from engine import KlondikeError


class Refusal(KlondikeError):
    """The request cannot be met, and nothing has changed."""


class Busy(Refusal):
    """A bounded resource is full."""


class Conflict(Refusal):
    """Another request changed the game first."""

    def __init__(self) -> None:
        super().__init__("Your game changed just as you asked, so nothing was done. Try again.")


class SetupError(KlondikeError):
    """The operator has something to put right."""


class StorageError(KlondikeError):
    """The database failed. The message says how, and holds no path or password."""


class UnreadableGame(KlondikeError):
    def __init__(self, game_id: int) -> None:
        super().__init__(
            f"Your saved game ({game_id}) is damaged and cannot be read. It has been left as it "
            "is for the bot's operator, and will not count as a loss. /solitaire new deals another."
        )
