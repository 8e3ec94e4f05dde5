"""How a player likes the table to look."""

from dataclasses import dataclass
from enum import StrEnum

from engine.language import say
from engine.messages import later


class Theme(StrEnum):
    """A table. The values are stored with players' settings, so they never change."""

    CLASSIC = "classic"
    MIDNIGHT = "midnight"
    WINE = "wine"
    CONTRAST = "contrast"

    @property
    def label(self) -> str:
        return say(_LABELS[self])


_LABELS = {
    Theme.CLASSIC: later("Classic green"),
    Theme.MIDNIGHT: later("Midnight blue"),
    Theme.WINE: later("Wine red"),
    Theme.CONTRAST: later("High contrast"),
}


@dataclass(frozen=True, slots=True)
class Look:
    theme: Theme = Theme.CLASSIC
    four_colour: bool = False
    """Blue clubs and orange diamonds, so that the cool and warm suits still alternate."""
    left_handed: bool = False
    """Mirrors the top row. The columns keep their places."""
    seen_stock: bool = True
    """Shows the stock and waste cards that the player has seen, in order."""


DEFAULT_LOOK = Look()
