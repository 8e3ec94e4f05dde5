"""The cards, drawn once and shared by every look and thread. Nothing may paint on them.

A sprite is opaque, with what lies under it already in its corners, because a paste without
a mask is a plain copy.
"""

from functools import cache

from PIL import Image

from engine.cards import ACE, RANK_LABELS, Card, Suit
from renderer import courts
from renderer.layout import CARD_HEIGHT, CARD_WIDTH, FAN_STEP, INDEX_HEIGHT, RADIUS, UP_STEP
from renderer.paint import Stencil, lettering, solid, stroke
from renderer.palette import Ink
from renderer.shapes import Shape, circle, path, pip, placed, rounded, star

MIDDLE = CARD_WIDTH // 2
_SHADOW = 3
_BASELINE = 35
_BELLY = 87


def outline(inset: float = 0) -> Shape:
    right, bottom = CARD_WIDTH - inset - 0.25, CARD_HEIGHT - inset - 0.25
    return rounded(inset, inset, right, bottom, max(RADIUS - inset, 3))


@cache
def _plate(inset: float) -> Stencil:
    return solid(outline(inset))


@cache
def silhouette() -> Image.Image:
    """A mask for a card that may lie over anything."""
    return _plate(0).mask.crop((0, 0, CARD_WIDTH, CARD_HEIGHT + _SHADOW))


@cache
def blank(under: Ink) -> Image.Image:
    """A bare card with its shadow, on the felt, the tray or (for `PAPER`) a card in a column."""
    table = Ink.FELT if under is Ink.PAPER else under
    picture = Image.new("L", (CARD_WIDTH, CARD_HEIGHT + _SHADOW), table)
    if under is Ink.PAPER:
        picture.paste(blank(table).crop((0, RADIUS, CARD_WIDTH, 2 * RADIUS)))
    _plate(0).paint(picture, Ink.SHADE, y=_SHADOW)
    _plate(0).paint(picture, Ink.EDGE)
    _plate(1).paint(picture, Ink.PAPER)
    return picture


@cache
def _pip(suit: Suit, height: int) -> Stencil:
    return solid(*pip(suit, 0, 0, height))


@cache
def _rank(rank: int) -> Stencil:
    """A rank from the left end of its baseline, kept clear of the card that will cover it."""
    label = RANK_LABELS[rank - 1]
    if label == "Q":
        # The font's tail hangs below the strip that shows, so this one crosses the bowl.
        letter = lettering("O", 42, "ls")
        cover = Image.new("L", (32, 33))
        for part in (letter, stroke(5, path("M17 -9 L27 0"))):
            cover.paste(255, (part.left, part.top + 31), part.steps.point(lambda step: step * 64))
        return Stencil.cut(cover, 0, -31)
    return lettering(label, 42, "ls")


@cache
def _portrait(card: Card) -> Image.Image:
    picture = courts.portrait(card)
    frame = rounded(0.5, 0.5, courts.WIDTH - 0.75, courts.HEIGHT - 0.75, 3)
    stroke(1.5, frame).paint(picture, Ink.GOLD)
    return picture


@cache
def _wreath() -> Stencil:
    leaves = [placed(star(0, -39, 4.2, 4, 0.4), 0, 0, turn=turn) for turn in range(0, 360, 20)]
    return solid(*leaves)


@cache
def face(card: Card, under: Ink) -> Image.Image:
    picture, ink = blank(under).copy(), Ink.of(card.suit)
    _rank(card.rank).paint(picture, ink, 5 if card.rank == 10 else 8, _BASELINE)
    _pip(card.suit, 31).paint(picture, ink, CARD_WIDTH - 23, 20)
    if card.rank > 10:
        picture.paste(_portrait(card), (6, INDEX_HEIGHT + 2))
    elif card.rank == ACE:
        _wreath().paint(picture, Ink.GOLD, MIDDLE, _BELLY)
        _pip(card.suit, 50).paint(picture, ink, MIDDLE, _BELLY)
    else:
        _pip(card.suit, 68).paint(picture, ink, MIDDLE, _BELLY)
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
    rank, middle = _rank(card.rank), picture.width // 2
    rank.paint(picture, ink, middle - rank.left - rank.steps.width // 2, _BASELINE - 3)
    _pip(card.suit, 31).paint(picture, ink, middle, 57)
    return picture


@cache
def _weave() -> Image.Image:
    """The pattern of a card's back. It repeats exactly, so it costs little to compress."""
    tile = Image.new("L", (14, 14), Ink.BACK)
    solid(star(7, 7, 6, 4, 0.45)).paint(tile, Ink.WEAVE)
    picture = Image.new("L", (14 * 6, 14 * 8))
    for x in range(0, picture.width, 14):
        for y in range(0, picture.height, 14):
            picture.paste(tile, (x, y))
    return picture


@cache
def back(under: Ink) -> Image.Image:
    picture = blank(under).copy()
    _plate(2).paint(picture, Ink.BACK)
    stroke(1.2, outline(8)).paint(picture, Ink.WEAVE)
    picture.paste(_weave(), (13, 13))
    return picture


@cache
def medallion() -> Image.Image:
    """The top of the stock, with a plain disc for its count."""
    picture = back(Ink.TRAY).copy()
    solid(circle(MIDDLE, 69, 35)).paint(picture, Ink.BACK)
    stroke(2.5, circle(MIDDLE, 69, 31)).paint(picture, Ink.GOLD)
    return picture


def hollow(picture: Image.Image, x: int, y: int) -> None:
    """Paint an empty place for a card."""
    _plate(0).paint(picture, Ink.FAINT, x, y)
    _plate(2).paint(picture, Ink.SHADE, x, y)
