"""What the page may ask for, as it arrives in JSON. Anything else is refused unread."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from engine import Scoring
from engine.deals import LAST_DEAL
from engine.levels import LEVELS
from engine.rules import Difficulty
from renderer.looks import Theme

GameId = Annotated[int, Field(ge=1, le=LAST_DEAL)]
"""Ids are drawn as deal numbers are, so JavaScript holds every one exactly."""
MoveCode = Annotated[str, Field(pattern=r"^(D|[A2-9TJQK][CDHS]-[1-7F])$")]
Verb = Literal["next", "undo", "redo", "restart", "complete", "resign", "hint", "check", "rewind"]
Switch = Literal[
    "four_colour", "left_handed", "seen_stock", "one_tap", "autoplay", "hints_look", "easy_deals"
]
"""The fields of `Player` that the page may turn on or off. Hiding is not among them."""


class _Body(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Redeem(_Body):
    """Exchange the secret of a link for that of a session."""

    link: str
    nonce: str = Field(min_length=32)


class LookCommand(_Body):
    """Show the current game, even if it has ended. This never deals over a result."""

    do: Literal["look"]
    game: GameId | None = None
    """The game that the page was showing."""


class Resume(_Body):
    """Go to the game named, or else do as `/solitaire play`, but take no Vegas stake."""

    do: Literal["resume"]
    to: GameId | None = None


class ListGames(_Body):
    do: Literal["games"]
    game: GameId | None = None


class Daily(_Body):
    do: Literal["daily"]
    game: GameId | None = None
    confirmed: bool = False
    """Whether to start today's even if yesterday's is still open."""


class DealCommand(_Body):
    do: Literal["deal"]
    game: GameId
    """The game that the page was showing."""
    draw: Literal[1, 3]
    passes: Literal[0, 1, 3]
    scoring: Scoring
    deals: Literal["fair", "any"] | Difficulty
    number: str = ""
    """As the player typed it."""
    level: int | None = Field(None, ge=LEVELS[0], le=LEVELS[-1])
    give_up: GameId | None = None


class ChangeSettings(_Body):
    do: Literal["set"]
    game: GameId
    switches: dict[Switch, bool] = {}
    theme: Theme | None = None
    language: str | None = None


class ReviewCommand(_Body):
    do: Literal["review"]
    game: GameId


class MomentCommand(_Body):
    """Show the review's moment that comes after this many moves of the game."""

    do: Literal["moment"]
    game: GameId
    after: int
    tried: MoveCode | None = None
    """The move that the player made there, after any draws."""
    answer: bool = False


class TryFrom(_Body):
    do: Literal["tryFrom"]
    game: GameId
    after: int


class OnBoard(_Body):
    """An action on a game, which the page showed at this revision."""

    game: GameId
    revision: int = Field(ge=0)


class PlayCommand(OnBoard):
    do: Literal["play"]
    moves: list[MoveCode] = Field(min_length=1)
    """One, unless they are those of a hint."""


class ControlCommand(OnBoard):
    do: Verb
    confirmed: bool = False


Command = (
    LookCommand
    | Resume
    | ListGames
    | Daily
    | DealCommand
    | PlayCommand
    | ControlCommand
    | ChangeSettings
    | ReviewCommand
    | MomentCommand
    | TryFrom
)
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])
