"""Where everything lies on the canvas."""

from typing import NamedTuple

from engine.cards import Card, Suit
from engine.moves import COLUMNS, HOME, WASTE
from engine.view import View

WIDTH, HEIGHT = 840, 720
CARD_WIDTH, CARD_HEIGHT = 110, 138
RADIUS = 9
TOP = 9
TRAY_HEIGHT = 156
COLUMN_TOP = 186
INDEX_HEIGHT = 39
"""The strip along a card's top that holds its rank and suit. No card ever covers it."""
FAN_STEP = 59
HOME_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)

_MARGIN, _PITCH = 11, 118
UP_STEP = 46
_DOWN_STEP, _TIGHT_DOWN_STEP, _LEAST_DOWN_STEP = 13, 8, 4
_LEAST_LAST = 84
"""How much of a column's last card shows before its run is squeezed."""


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


def card_box(x: int, y: int) -> Box:
    return Box(x, y, x + CARD_WIDTH, y + CARD_HEIGHT)


def column_x(column: int) -> int:
    return _MARGIN + _PITCH * column


def _handed(x: int, left_handed: bool) -> int:
    return WIDTH - CARD_WIDTH - x if left_handed else x


def stock_x(left_handed: bool) -> int:
    return _handed(column_x(0), left_handed)


def waste_x(place: int, left_handed: bool) -> int:
    return _handed(column_x(1) + FAN_STEP * place, left_handed)


def home_x(suit: Suit, left_handed: bool) -> int:
    return _handed(column_x(3 + HOME_ORDER.index(suit)), left_handed)


def column_steps(down: int, up: int) -> tuple[int, int]:
    """How much shows of each face-down card, and of each covered face-up one.

    A long column gives way in this order: its face-down cards close up, its last card runs
    off the canvas, its run closes up, and its face-down cards shrink to slivers.
    """
    room, covered = HEIGHT - COLUMN_TOP, max(up - 1, 0)
    spare = room - CARD_HEIGHT - TOP - covered * UP_STEP
    down_step = _share(spare, down, _TIGHT_DOWN_STEP, _DOWN_STEP)
    room -= _LEAST_LAST
    up_step = _share(room - down * down_step, covered, INDEX_HEIGHT, UP_STEP)
    return _share(room - covered * up_step, down, _LEAST_DOWN_STEP, down_step), up_step


def _share(room: int, cards: int, least: int, most: int) -> int:
    return max(least, min(most, room // max(cards, 1)))


def spots(view: View, left_handed: bool) -> dict[Card, Spot]:
    """Every card that shows, each pile from the bottom up."""
    found = {}
    for place, card in enumerate(view.fan):
        x = waste_x(place, left_handed)
        showing = card_box(x, TOP)
        if card != view.fan[-1]:
            left = showing.right - FAN_STEP if left_handed else x
            showing = showing._replace(left=left, right=left + FAN_STEP)
        found[card] = Spot(WASTE, x, TOP, showing)
    for suit in HOME_ORDER:
        if view.home[suit]:
            x = home_x(suit, left_handed)
            found[Card.of(view.home[suit], suit)] = Spot(HOME, x, TOP, card_box(x, TOP))
    for column in COLUMNS:
        down, run = view.down[column], view.up[column]
        down_step, up_step = column_steps(down, len(run))
        x, y = column_x(column), COLUMN_TOP + down * down_step
        for card in run:
            height = CARD_HEIGHT if card == run[-1] else up_step
            found[card] = Spot(column, x, y, Box(x, y, x + CARD_WIDTH, y + height))
            y += up_step
    return found


def index_boxes(card: Card, spot: Spot) -> tuple[Box, Box]:
    """Where a card's rank and suit are, which nothing may cover."""
    left, top, right, _ = spot.showing
    bottom = top + INDEX_HEIGHT - 1
    if right - left == FAN_STEP:
        rank = Box(left + 6, top + 4, right - 6, bottom)
        return rank, Box(left + 12, bottom + 4, right - 12, bottom + 40)
    rank = Box(left + 6, top + 4, left + (54 if card.rank == 10 else 38), bottom)
    return rank, Box(right - 40, top + 4, right - 6, bottom)


NUMBER_BOXES = tuple(
    Box(x - 8, COLUMN_TOP - 26, x + 8, COLUMN_TOP - 5)
    for x in (column_x(column) + CARD_WIDTH // 2 for column in COLUMNS)
)
"""Where the columns' numbers are."""
