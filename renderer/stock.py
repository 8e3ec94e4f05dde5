"""The stock in each of its states: cards left, ready to recycle, spent and empty."""

from functools import cache

from PIL import Image

from renderer import sprites
from renderer.layout import CARD_HEIGHT, CARD_WIDTH
from renderer.paint import lettering, solid, stroke
from renderer.palette import Ink
from renderer.shapes import arc, circle, path, placed, rounded
from renderer.sprites import MIDDLE


@cache
def stock(cards: int, waste: bool, recycles_left: int | None) -> Image.Image:
    if cards:
        picture = sprites.medallion().copy()
        lettering(str(cards), 38).paint(picture, Ink.PAPER, MIDDLE, 83)
        if recycles_left is not None:
            solid(rounded(6, 106, CARD_WIDTH - 6, 133, 5)).paint(picture, Ink.PAPER)
            _passes(picture, recycles_left, Ink.LINE)
        return picture
    picture = Image.new("L", (CARD_WIDTH, CARD_HEIGHT), Ink.TRAY)
    sprites.hollow(picture, 0, 0)
    if not waste:
        return picture
    if recycles_left == 0:
        bar = placed(path("M-19 -19 L19 19"), MIDDLE, 58)
        stroke(7, circle(MIDDLE, 58, 28), bar).paint(picture, Ink.FAINT)
        lettering("spent", 26).paint(picture, Ink.CHALK, MIDDLE, 123)
    elif recycles_left is None:
        _recycle_sign(picture, Ink.CHALK, MIDDLE, 69, 27)
    else:
        _recycle_sign(picture, Ink.CHALK, MIDDLE, 58, 27)
        lettering(f"{recycles_left} left", 26).paint(picture, Ink.CHALK, MIDDLE, 123)
    return picture


def _passes(picture: Image.Image, left: int, ink: Ink) -> None:
    if left:
        _recycle_sign(picture, ink, 23, 120, 7.5)
        lettering(f"{left} left", 24, "ls").paint(picture, ink, 39, 128)
    else:
        lettering("last pass", 22).paint(picture, ink, MIDDLE, 126)


def _recycle_sign(picture: Image.Image, ink: Ink, x: int, y: int, radius: float) -> None:
    stroke(radius * 0.32, arc(x, y, radius, 10, 300)).paint(picture, ink)
    head = path("M-0.05 -1.5 L0.68 -0.94 L-0.05 -0.48")
    solid(placed(head, x, y, radius, turn=28)).paint(picture, ink)
