"""Live cards: messages that follow stored state."""

from dataclasses import dataclass, field
from enum import StrEnum


class CardKind(StrEnum):
    """The values are stored."""

    CHALLENGE = "challenge"
    """Its subject is a challenge, and its topic the game that was challenged with."""
    DAILY_POST = "daily_post"
    """Its subject is a day's ordinal, and its topic a server."""
    RACE = "race"
    RACERS_BOARD = "racers_board"
    """A private message that waits for the start. Its subject is a player, and its topic a race."""
    OLD_BOARD = "old_board"
    """Of a channel's game that has been posted again. It is edited once, to say so."""


@dataclass(frozen=True, slots=True)
class LiveCard:
    message_id: int
    channel_id: int
    kind: CardKind
    subject_id: int
    """What it shows."""
    topic_id: int
    """What it follows. All the cards of one kind and topic fall behind together."""
    ends_at: float
    """It is edited once more then, and afterwards left alone."""
    changes: int = 0
    """How many times its topic has changed."""
    changes_shown: int = 0
    not_before: float = 0
    """The earliest time for its next edit."""
    token: str | None = field(default=None, repr=False)
    """Of the reply that it was sent as. For 15 minutes, that can edit it anywhere."""
    wakes_at: float | None = None
    """When to look at it again, even if its topic has not been marked as changed."""
    digest: int | None = None
    """Of what it shows, if that is known, so that an edit which changes nothing can be skipped."""
