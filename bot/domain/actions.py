"""What a player can ask to do in a game, from any front end, and what comes back."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from bot.domain.game_view import Film, GameView
from bot.domain.records import Player
from bot.domain.version_1 import Skip
from engine import Suit
from engine.messages import Message
from engine.moves import Line
from engine.notation.vocabulary import ENGLISH, Vocabulary
from engine.play.advice import Option


@dataclass(frozen=True, slots=True)
class Foundation:
    suit: Suit


Pile = int | Foundation
"""A column or the waste, numbered as in `engine.moves`, or a foundation."""


@dataclass(frozen=True, slots=True)
class Show:
    """Change nothing, and see the game as it is."""


@dataclass(frozen=True, slots=True)
class Play:
    """Make these moves as one tap. They may involve only cards that the player has seen."""

    moves: Line
    assisted: bool = False
    """Whether the stock may then turn by itself, if the player has that setting on."""


@dataclass(frozen=True, slots=True)
class PileToPile:
    """Make the one move between two piles. The same pile twice sends its card home."""

    source: Pile
    target: Pile
    assisted: bool = False


@dataclass(frozen=True, slots=True)
class Typed:
    text: str
    vocabulary: Vocabulary = ENGLISH


@dataclass(frozen=True, slots=True)
class NextPlayable:
    """Draw until there is a card to play, without paying for a recycle."""


@dataclass(frozen=True, slots=True)
class Redo:
    pass


@dataclass(frozen=True, slots=True)
class Complete:
    """Play the game out, once every column is face up."""


@dataclass(frozen=True, slots=True)
class Confirmable:
    """An action that may have a price. It is then answered with a `Question` until confirmed."""

    confirmed: bool = False


class Undo(Confirmable):
    pass


class Restart(Confirmable):
    pass


class Resign(Confirmable):
    pass


class Hint(Confirmable):
    pass


class Check(Confirmable):
    """Can I still win?"""


class Rewind(Confirmable):
    """Go back to the last position that could be won."""


Moving = Play | PileToPile | Typed | NextPlayable | Skip
Help = Hint | Check | Rewind
Action = Show | Moving | Undo | Redo | Restart | Complete | Resign | Help


class Question(Enum):
    """Why an action was not carried out until the player confirms it."""

    HELP_IN_RANKED_GAME = auto()
    UNDO_ENDS_CLEAN_GAME = auto()
    RESIGN_ONE_ATTEMPT = auto()
    RESIGN_RACE = auto()
    UNDO_HOLDS_CHANNELS_LEVEL = auto()
    RESIGN = auto()
    """Asked by a front end of its own accord, as a thumb can slip onto a button."""


@dataclass(frozen=True, slots=True)
class Pointer:
    """What help points at. It involves no unseen card."""

    moves: Line = ()
    """The moves to make, as one tap."""
    press: Play | NextPlayable | None = None
    """The action that makes them, and whatever more the hint has allowed for."""
    options: tuple[Option, ...] = ()
    """The coach's, best first. If the hint looked at unseen cards, it may follow none of them."""
    finish: bool = False
    """Whether Auto-complete wins."""
    lost: bool = False
    """True only if it is proved that the position cannot be won."""
    rewind: bool = False
    """Whether Rewind could lead back to a position that can."""


@dataclass(frozen=True, slots=True)
class Result:
    """All of it is safe to show to the player who acted."""

    player: Player
    game: GameView
    notes: tuple[Message, ...] = ()
    """Sentences about what happened."""
    refusal: Message | None = None
    """The rule that forbade the action, which changed nothing."""
    question: Question | None = None
    stale: bool = False
    """Whether the game had moved on, so that nothing was done. `game` is the one to show now."""
    moved: bool = False
    """Whether the position changed."""
    just_ended: bool = False
    turned: bool = False
    """Whether the stock turned by itself."""
    pointer: Pointer | None = None
    finish: Film | None = None
    """The moves that Auto-complete made."""
