"""The stock in each of its states: cards left, ready to recycle, spent and empty.

It has signs and no words, as few languages could say "last pass" in the width of a card.
"""

from functools import cache

from PIL import Image

from renderer.canvas.paint import lettering, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import arc, circle, path, placed, rounded
from renderer.cards import sprites
from renderer.cards.sprites import MIDDLE


@cache
def stock(cards: int, waste: bool, recycles_left: int | None) -> Image.Image:
    if cards:
        picture = sprites.medallion().copy()
        lettering(str(cards), 38).paint(picture, Ink.PAPER, MIDDLE, 83)
        if recycles_left is not None:
            solid(rounded(20, 102, 90, 134, 7)).paint(picture, Ink.PAPER)
            _recycle_sign(picture, Ink.LINE, 40, 120, 9)
            lettering(str(recycles_left), 32).paint(picture, Ink.LINE, 71, 130)
        return picture
    if not waste:
        return sprites.empty_place(Ink.TRAY)
    if recycles_left == 0:
        return spent()
    picture = ready_to_recycle()
    if recycles_left:
        lettering(str(recycles_left), 36).paint(picture, Ink.CHALK, MIDDLE, 83)
    return picture


def ready_to_recycle(scale: int = 1) -> Image.Image:
    picture = sprites.empty_place(Ink.TRAY, scale)
    _recycle_sign(picture, Ink.CHALK, MIDDLE, 69, 29, scale)
    return picture


def spent(scale: int = 1) -> Image.Image:
    picture = sprites.empty_place(Ink.TRAY, scale)
    bar = placed(path("M-19 -19 L19 19"), MIDDLE, 69)
    stroke(7, circle(MIDDLE, 69, 28), bar, scale=scale).paint(picture, Ink.FAINT)
    return picture


def _recycle_sign(
    picture: Image.Image, ink: Ink, x: int, y: int, radius: float, scale: int = 1
) -> None:
    stroke(radius * 0.32, arc(x, y, radius, 10, 300), scale=scale).paint(picture, ink)
    head = path("M-0.05 -1.5 L0.68 -0.94 L-0.05 -0.48")
    solid(placed(head, x, y, radius, turn=28), scale=scale).paint(picture, ink)
