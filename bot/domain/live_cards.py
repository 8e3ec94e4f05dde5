"""Live cards: public messages that follow stored state."""

from dataclasses import dataclass
from enum import StrEnum


class CardKind(StrEnum):
    """The values are stored."""

    CHALLENGE = "challenge"


@dataclass(frozen=True, slots=True)
class LiveCard:
    message_id: int
    channel_id: int
    kind: CardKind
    subject_id: int
    """What it shows, such as a challenge."""
    topic_id: int
    """What it follows. The cards of one game's challenges all follow that game."""
    ends_at: float
    """It is edited once more then, and afterwards left alone."""
    changes: int = 0
    """How many times its topic has changed."""
    changes_shown: int = 0
    not_before: float = 0
    """The earliest time for its next edit."""
