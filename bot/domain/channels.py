"""A channel's own game, which anyone there may play.

A channel is stored as a player with the negative of its id. So it has a current game, a language
and a level in the way that a person does, and none of the code for those needs to tell them apart.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

HINTS_A_GAME = 3


def player_id_of(channel_id: int) -> int:
    return -channel_id


class Wish(StrEnum):
    """What one player cannot do alone to a game that others have moved in. It is stored."""

    RESIGN = "resign"
    RESTART = "restart"


@dataclass(frozen=True, slots=True)
class Channel:
    player_id: int
    guild_id: int | None = None
    run: int = 0
    """Games won in a row."""
    hints_used: int = 0
    """In its current game."""
    hinted_at: float = 0
    """The `acted_at` of the position that last had a hint, which can be shown again for nothing."""
    message_id: int | None = None
    """Of the latest board of its current game."""
    used_at: float = 0

    @property
    def hints_left(self) -> int:
        return HINTS_A_GAME - self.hints_used


@dataclass(frozen=True, slots=True)
class Hand:
    """One person's part in a channel's game.

    A game's `acted_at` changes with its position, so the times here also say which position it was.
    """

    player_id: int
    game_id: int
    taps: tuple[int, ...] = ()
    """Which of the game's taps are theirs, counted from 0."""
    pressed_at: float = 0
    """Roughly when they last pressed, even if somebody else was quicker."""
    moved_at: float = 0
    """The game's `acted_at` after they last changed it."""
    wish: Wish | None = None
    wished_at: float = 0
    """The game's `acted_at` when they asked, as any move cancels a wish."""
