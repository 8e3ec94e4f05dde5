"""The small cards of the seen stock. They are shared, like sprites: nothing may paint on them.

A card that drawing can reach is white, and any other is grey. A gold bar under a white one
says that it is reached in this pass, with no recycle. An unseen card is a dark blank.
"""

from functools import cache

from PIL import Image

from engine.cards import RANK_LABELS, Card, Suit
from renderer.board.layout import POINTER_WIDTH, TILE_HEIGHT, TILE_WIDTH
from renderer.board.seen_stock import Reach
from renderer.canvas.paint import lettering, solid
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import circle, path, placed, rounded
from renderer.cards.sprites import suit_sign

_MIDDLE = TILE_WIDTH // 2


@cache
def tile(card: Card | None, reach: Reach) -> Image.Image:
    if card is None:
        picture = _blank(Ink.SHADE)
        solid(circle(_MIDDLE - 0.5, TILE_HEIGHT / 2, 3.5)).paint(picture, Ink.FAINT)
        return picture
    picture, ink = _blank(Ink.PAPER if reach else Ink.DIM), Ink.of(card.suit)
    if reach is Reach.NEVER and card.suit is Suit.DIAMONDS:
        ink = Ink.DIM_DIAMONDS
    if reach is Reach.THIS_PASS:
        picture.paste(Ink.GOLD, (0, TILE_HEIGHT + 3, TILE_WIDTH - 1, picture.height))
    rank = lettering(RANK_LABELS[card.rank - 1], 38, room=TILE_WIDTH - 3)
    rank.paint(picture, ink, _MIDDLE, 32)
    suit_sign(card.suit, 25).paint(picture, ink, _MIDDLE, 51)
    return picture


@cache
def pointer(leftwards: bool) -> Image.Image:
    """Stands after the waste's top card, and points to the cards that are drawn next."""
    picture = Image.new("L", (POINTER_WIDTH, TILE_HEIGHT), Ink.TRAY)
    arrow = path("M-6 -15 L7 0 L-6 15")
    middle = POINTER_WIDTH / 2, TILE_HEIGHT / 2
    solid(placed(arrow, *middle, turn=180 * leftwards)).paint(picture, Ink.GOLD)
    return picture


def _blank(ink: Ink) -> Image.Image:
    picture = Image.new("L", (TILE_WIDTH, TILE_HEIGHT + 9), Ink.TRAY)
    solid(rounded(0, 0, TILE_WIDTH - 1.25, TILE_HEIGHT - 0.25, 5)).paint(picture, ink)
    return picture
