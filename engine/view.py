"""The summary of a position that `Board.view` gives to programs. It holds no hidden card."""

from dataclasses import dataclass

from engine.cards import Card
from engine.rules import Rules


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
