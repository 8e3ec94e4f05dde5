"""Where everything lies on the canvas: the top row, the seen stock under it, and the columns."""

from __future__ import annotations

from typing import NamedTuple

from engine.cards import Card, Suit
from engine.knowledge import Knowledge
from engine.moves import COLUMNS, HOME, WASTE
from renderer.board.seen_stock import Reach, packets
from renderer.cards.sizes import CARD_HEIGHT, CARD_WIDTH, FAN_STEP, INDEX_HEIGHT, UP_STEP
from renderer.looks import Look

WIDTH = 840
TOP = 9
HOME_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)

TILE_WIDTH, TILE_HEIGHT = 32, 68
"""A card of the seen stock. A row of 24, in threes, just fits the canvas."""
TILE_TOP = 158
POINTER_WIDTH = 18

_TOP_ROW_HEIGHT, _SEEN_STOCK_HEIGHT, _NUMBERS_HEIGHT, _COLUMN_HEIGHT = 156, 84, 30, 534
_MARGIN, _PITCH = 11, 118
_DOWN_STEP, _TIGHT_DOWN_STEP, _LEAST_DOWN_STEP = 13, 8, 4
_LEAST_LAST = 84
"""How much of a column's last card shows before its run is squeezed."""
_WIDEST_GAPS = {1: 2, 3: 14}
"""Between one draw's cards and the next's in the seen stock, by how many a draw turns."""
_TILE_MARGIN = 6


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Spot(NamedTuple):
    """A face-up card on the table."""

    pile: int
    x: int
    y: int
    showing: Box
    """The part of the card that no other covers."""


class Tile(NamedTuple):
    """A card in the row of the seen stock."""

    card: Card | None
    reach: Reach
    x: int

    @property
    def box(self) -> Box:
        return Box(self.x, TILE_TOP, self.x + TILE_WIDTH, TILE_TOP + TILE_HEIGHT)


class Layout(NamedTuple):
    """The part of a `Look` that moves things. The rest of it only colours them."""

    left_handed: bool
    seen_stock: bool

    @staticmethod
    def of(look: Look) -> Layout:
        return Layout(look.left_handed, look.seen_stock)

    @property
    def tray_height(self) -> int:
        return _TOP_ROW_HEIGHT + self.seen_stock * _SEEN_STOCK_HEIGHT

    @property
    def column_top(self) -> int:
        return self.tray_height + _NUMBERS_HEIGHT

    @property
    def height(self) -> int:
        return self.column_top + _COLUMN_HEIGHT

    @property
    def stock_x(self) -> int:
        return self._handed(column_x(0))

    def waste_x(self, place: int) -> int:
        return self._handed(column_x(1) + FAN_STEP * place)

    def home_x(self, suit: Suit) -> int:
        return self._handed(column_x(3 + HOME_ORDER.index(suit)))

    def number_boxes(self) -> list[Box]:
        """Where the columns' numbers are."""
        middles = (column_x(column) + CARD_WIDTH // 2 for column in COLUMNS)
        return [Box(x - 8, self.column_top - 26, x + 8, self.column_top - 5) for x in middles]

    def spots(self, knowledge: Knowledge) -> dict[Card, Spot]:
        """Every card that shows at full size, each pile from the bottom up."""
        found, fan, column_top = {}, knowledge.fan, self.column_top
        for place, card in enumerate(fan):
            x = self.waste_x(place)
            showing = card_box(x, TOP)
            if card != fan[-1]:
                left = showing.right - FAN_STEP if self.left_handed else x
                showing = Box(left, TOP, left + FAN_STEP, showing.bottom)
            found[card] = Spot(WASTE, x, TOP, showing)
        for suit in HOME_ORDER:
            if height := knowledge.home[suit]:
                x = self.home_x(suit)
                found[Card.of(height, suit)] = Spot(HOME, x, TOP, card_box(x, TOP))
        for column, run in enumerate(knowledge.up):
            down = len(knowledge.down[column])
            down_step, up_step = column_steps(down, len(run))
            x, y = column_x(column), column_top + down * down_step
            for card in run:
                height = CARD_HEIGHT if card == run[-1] else up_step
                found[card] = Spot(column, x, y, Box(x, y, x + CARD_WIDTH, y + height))
                y += up_step
        return found

    def tiles(self, knowledge: Knowledge) -> tuple[list[Tile], int]:
        """The seen stock's cards, and the left edge of the pointer between waste and stock."""
        if not self.seen_stock:
            return [], 0
        waste, stock = packets(knowledge)
        cards = len(knowledge.waste) + len(knowledge.stock)
        spare = WIDTH - 2 * _TILE_MARGIN - POINTER_WIDTH - cards * TILE_WIDTH
        gaps = max(len(waste) - 1, 0) + max(len(stock) - 1, 0)
        gap = _share(spare, gaps, 0, _WIDEST_GAPS[knowledge.rules.draw])
        tiles: list[Tile] = []
        x = pointer = _TILE_MARGIN
        for pile in (waste, stock):
            if pile is stock:
                pointer = x - gap if tiles else x
                x = pointer + POINTER_WIDTH
            for packet in pile:
                for card, reach in packet:
                    tiles.append(Tile(card, reach, self._handed(x, TILE_WIDTH)))
                    x += TILE_WIDTH
                x += gap
        return tiles, self._handed(pointer, POINTER_WIDTH)

    def _handed(self, x: int, width: int = CARD_WIDTH) -> int:
        return WIDTH - width - x if self.left_handed else x


def card_box(x: int, y: int) -> Box:
    return Box(x, y, x + CARD_WIDTH, y + CARD_HEIGHT)


def column_x(column: int) -> int:
    return _MARGIN + _PITCH * column


def column_steps(down: int, up: int) -> tuple[int, int]:
    """How much shows of each face-down card, and of each covered face-up one.

    A long column gives way in this order: its face-down cards close up, its last card runs
    off the canvas, its run closes up, and its face-down cards shrink to slivers.
    """
    room, covered = _COLUMN_HEIGHT, max(up - 1, 0)
    spare = room - CARD_HEIGHT - TOP - covered * UP_STEP
    down_step = _share(spare, down, _TIGHT_DOWN_STEP, _DOWN_STEP)
    room -= _LEAST_LAST
    up_step = _share(room - down * down_step, covered, INDEX_HEIGHT, UP_STEP)
    return _share(room - covered * up_step, down, _LEAST_DOWN_STEP, down_step), up_step


def _share(room: int, cards: int, least: int, most: int) -> int:
    return max(least, min(most, room // max(cards, 1)))


def index_boxes(card: Card, spot: Spot) -> tuple[Box, Box]:
    """Where a card's rank and suit are, which nothing may cover."""
    left, top, right, _ = spot.showing
    bottom = top + INDEX_HEIGHT - 1
    if right - left == FAN_STEP:
        rank = Box(left + 6, top + 4, right - 6, bottom)
        return rank, Box(left + 12, bottom + 4, right - 12, bottom + 40)
    rank = Box(left + 6, top + 4, left + (54 if card.rank == 10 else 38), bottom)
    return rank, Box(right - 40, top + 4, right - 6, bottom)
