"""What the page may ask for, as it arrives in JSON. Anything else is refused unread."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from engine import Scoring
from engine.deals import LAST_DEAL
from engine.levels import LEVELS
from engine.rules import Difficulty

GameId = Annotated[int, Field(ge=1, le=LAST_DEAL)]
"""Ids are drawn as deal numbers are, so JavaScript holds every one exactly."""
MoveCode = Annotated[str, Field(pattern=r"^(D|[A2-9TJQK][CDHS]-[1-7F])$")]
Verb = Literal["next", "undo", "redo", "restart", "complete", "resign", "hint", "check", "rewind"]


class _Body(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Redeem(_Body):
    """Exchange the secret of a link for that of a session."""

    link: str
    nonce: str = Field(min_length=32)


class LookCommand(_Body):
    """Show the current game, even if it has ended. This never deals over a result."""

    do: Literal["look"]


class Resume(_Body):
    """Go to the game named, or else do as `/solitaire play`."""

    do: Literal["resume"]
    to: GameId | None = None


class ListGames(_Body):
    do: Literal["games"]


class Daily(_Body):
    do: Literal["daily"]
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


Command = LookCommand | Resume | ListGames | Daily | DealCommand | PlayCommand | ControlCommand
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])
