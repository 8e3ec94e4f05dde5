"""What a player can see. Anything built from a `View` cannot leak a hidden card."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.cards import Card
from engine.rules import Rules

if TYPE_CHECKING:
    from engine.knowledge import Knowledge


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    down: tuple[int, ...]
    """How many cards are face down in each column."""
    up: tuple[tuple[Card, ...], ...]
    stock: int
    waste: int
    fan: tuple[Card, ...]
    """The waste's visible cards; only the last can be played."""
    home: tuple[int, ...]
    """Foundation heights, by suit."""
    pass_number: int

    @property
    def won(self) -> bool:
        return sum(self.home) == 52

    @property
    def recycles_left(self) -> int | None:
        """None when passes are unlimited."""
        return self.rules.passes - self.pass_number if self.rules.passes else None


# The calls below serve screens that still hold a `View`.
def known(view: View) -> Knowledge:
    from engine.knowledge import Knowledge

    down = tuple((None,) * count for count in view.down)
    waste = view.fan[:1] * (view.waste - len(view.fan)) + view.fan
    return Knowledge(
        view.rules, down, view.up, (None,) * view.stock, waste, view.home, view.pass_number
    )
