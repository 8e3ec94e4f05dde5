"""The cards, drawn once and shared by every look and thread. Nothing may paint on them.

A sprite is opaque, with what lies under it already in its corners, because a paste without
a mask is a plain copy. A board's sprites have a `scale` of 1, and the browser's are larger.
"""

from functools import cache

from PIL import Image

from engine.cards import ACE, RANK_LABELS, Card, Suit
from renderer.canvas.paint import Stencil, lettering, solid, stroke
from renderer.canvas.palette import STEPS, Ink
from renderer.canvas.shapes import Shape, circle, path, pip, placed, rounded, star
from renderer.cards import courts
from renderer.cards.sizes import CARD_HEIGHT, CARD_WIDTH, FAN_STEP, INDEX_HEIGHT, RADIUS, UP_STEP

MIDDLE = CARD_WIDTH // 2
_SHADOW = 3
_BASELINE = 35
_BELLY = 87


def outline(inset: float = 0) -> Shape:
    right, bottom = CARD_WIDTH - inset - 0.25, CARD_HEIGHT - inset - 0.25
    return rounded(inset, inset, right, bottom, max(RADIUS - inset, 3))


@cache
def _plate(inset: float, scale: int = 1) -> Stencil:
    return solid(outline(inset), scale=scale)


@cache
def silhouette(scale: int = 1) -> Image.Image:
    """A mask for a card that may lie over anything."""
    return _plate(0, scale).mask.crop((0, 0, CARD_WIDTH * scale, (CARD_HEIGHT + _SHADOW) * scale))


@cache
def blank(under: Ink, scale: int = 1) -> Image.Image:
    """A bare card with its shadow, on the felt, the tray or (for `PAPER`) a card in a column."""
    table = Ink.FELT if under is Ink.PAPER else under
    picture = Image.new("L", (CARD_WIDTH * scale, (CARD_HEIGHT + _SHADOW) * scale), table)
    if under is Ink.PAPER:
        picture.paste(blank(table).crop((0, RADIUS, CARD_WIDTH, 2 * RADIUS)))
    _plate(0, scale).paint(picture, Ink.SHADE, y=_SHADOW)
    _plate(0, scale).paint(picture, Ink.EDGE)
    _plate(1, scale).paint(picture, Ink.PAPER)
    return picture


@cache
def suit_sign(suit: Suit, height: int, scale: int = 1) -> Stencil:
    return solid(*pip(suit, 0, 0, height), scale=scale)


@cache
def rank_sign(rank: int, scale: int = 1) -> Stencil:
    """A rank from the left end of its baseline, kept clear of the card that will cover it."""
    label = RANK_LABELS[rank - 1]
    if label != "Q":
        return lettering(label, 42, "ls", scale=scale)
    # The font's tail hangs below the strip that shows, so this one crosses the bowl.
    bowl = lettering("O", 42, "ls", scale=scale)
    tail = stroke(5, path("M17 -9 L27 0"), scale=scale)
    cover, ascent = Image.new("L", (32 * scale, 33 * scale)), 31 * scale
    for part in (bowl, tail):
        cover.paste(
            255, (part.left, part.top + ascent), part.steps.point(lambda step: step * 255 // STEPS)
        )
    return Stencil.cut(cover, 0, -ascent, scale)


def _portrait(card: Card, scale: int) -> Image.Image:
    picture = courts.portrait(card, scale)
    frame = rounded(0.5, 0.5, courts.WIDTH - 0.75, courts.HEIGHT - 0.75, 3)
    stroke(1.5, frame, scale=scale).paint(picture, Ink.GOLD)
    return picture


@cache
def _wreath(scale: int) -> Stencil:
    leaves = [placed(star(0, -39, 4.2, 4, 0.4), 0, 0, turn=turn) for turn in range(0, 360, 20)]
    return solid(*leaves, scale=scale)


def draw_face(card: Card, under: Ink, scale: int) -> Image.Image:
    picture, ink = blank(under, scale).copy(), Ink.of(card.suit)
    rank_sign(card.rank, scale).paint(picture, ink, 5 if card.rank == 10 else 8, _BASELINE)
    suit_sign(card.suit, 31, scale).paint(picture, ink, CARD_WIDTH - 23, 20)
    if card.rank > 10:
        picture.paste(_portrait(card, scale), (6 * scale, (INDEX_HEIGHT + 2) * scale))
    elif card.rank == ACE:
        _wreath(scale).paint(picture, Ink.GOLD, MIDDLE, _BELLY)
        suit_sign(card.suit, 50, scale).paint(picture, ink, MIDDLE, _BELLY)
    else:
        suit_sign(card.suit, 68, scale).paint(picture, ink, MIDDLE, _BELLY)
    return picture


@cache
def face(card: Card, under: Ink) -> Image.Image:
    if under is Ink.FELT:
        return draw_face(card, under, 1)
    picture, inside = blank(under).copy(), (4, 4, CARD_WIDTH - 4, CARD_HEIGHT - 4)
    picture.paste(face(card, Ink.FELT).crop(inside), inside)
    return picture


@cache
def covered_face(card: Card, under: Ink) -> Image.Image:
    """A card in a run: its index alone, as a sliver of portrait under it would be clutter."""
    picture = blank(under).crop((0, 0, CARD_WIDTH, UP_STEP))
    picture.paste(face(card, under).crop((0, 0, CARD_WIDTH, INDEX_HEIGHT)))
    return picture


@cache
def fanned_index(card: Card) -> Image.Image:
    """Rank over suit, for the edge that shows of a card in the draw-3 fan."""
    picture, ink = Image.new("L", (FAN_STEP - 10, 76), Ink.PAPER), Ink.of(card.suit)
    rank, middle = rank_sign(card.rank), picture.width // 2
    rank.paint(picture, ink, middle - rank.left - rank.steps.width // 2, _BASELINE - 3)
    suit_sign(card.suit, 31).paint(picture, ink, middle, 57)
    return picture


def _weave(scale: int) -> Image.Image:
    """The pattern of a card's back. It repeats exactly, so it costs little to compress."""
    side = 14 * scale
    stitch = Image.new("L", (side, side), Ink.BACK)
    solid(star(7, 7, 6, 4, 0.45), scale=scale).paint(stitch, Ink.WEAVE)
    picture = Image.new("L", (side * 6, side * 8))
    for x in range(0, picture.width, side):
        for y in range(0, picture.height, side):
            picture.paste(stitch, (x, y))
    return picture


@cache
def back(under: Ink, scale: int = 1) -> Image.Image:
    picture = blank(under, scale).copy()
    _plate(2, scale).paint(picture, Ink.BACK)
    stroke(1.2, outline(8), scale=scale).paint(picture, Ink.WEAVE)
    picture.paste(_weave(scale), (13 * scale, 13 * scale))
    return picture


@cache
def covered_back(under: Ink) -> Image.Image:
    """A face-down card in a column. It is plain, so that each line across is one card's edge."""
    picture = blank(under).copy()
    _plate(0).paint(picture, Ink.PAPER)
    _plate(2).paint(picture, Ink.BACK)
    return picture


@cache
def medallion() -> Image.Image:
    """The top of the stock, with a plain disc for its count."""
    picture = back(Ink.TRAY).copy()
    solid(circle(MIDDLE, 69, 35)).paint(picture, Ink.BACK)
    stroke(2.5, circle(MIDDLE, 69, 31)).paint(picture, Ink.GOLD)
    return picture


def empty_place(under: Ink, scale: int = 1) -> Image.Image:
    """A new picture of a place for a card, for the caller to paint a sign on."""
    picture = Image.new("L", (CARD_WIDTH * scale, CARD_HEIGHT * scale), under)
    _plate(0, scale).paint(picture, Ink.FAINT)
    _plate(2, scale).paint(picture, Ink.SHADE)
    return picture


@cache
def empty_column(scale: int = 1) -> Image.Image:
    picture = empty_place(Ink.FELT, scale)
    lettering("K", 56, scale=scale).paint(picture, Ink.FAINT, MIDDLE, 89)
    return picture


def empty_home(suit: Suit, scale: int = 1) -> Image.Image:
    picture = empty_place(Ink.TRAY, scale)
    suit_sign(suit, 56, scale).paint(picture, Ink.FAINT, MIDDLE, 69)
    return picture
