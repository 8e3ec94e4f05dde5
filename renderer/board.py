"""The picture of a position."""

from functools import cache

from PIL import Image

from engine.cards import DECK
from engine.view import View
from renderer import layout, sprites
from renderer.looks import DEFAULT_LOOK, Look
from renderer.marking import Marker
from renderer.marks import NO_MARKS, Marks
from renderer.palette import Ink
from renderer.png import encode_png
from renderer.table import draw_table
from renderer.victory import win_picture


def render_board(view: View, look: Look = DEFAULT_LOOK, marks: Marks = NO_MARKS) -> bytes:
    """A PNG of `view`, of one width and height for every position."""
    if view.won:
        return _render_win(look)
    return encode_png(draw_board(view, look.left_handed, marks), look)


def draw_board(view: View, left_handed: bool, marks: Marks = NO_MARKS) -> Image.Image:
    """The picture of `view` in palette indices."""
    spots = layout.spots(view, left_handed)
    picture = draw_table(view, left_handed, spots)
    Marker(picture, view, left_handed, spots).draw(marks)
    return picture


def warm_up() -> None:
    """Draw the sprites, which every look shares, so that the first player does not wait."""
    for card in DECK:
        sprites.face(card, Ink.TRAY)
        sprites.fanned_index(card)
        for under in (Ink.FELT, Ink.PAPER):
            sprites.covered_face(card, under)
    _render_win(DEFAULT_LOOK)


@cache
def _render_win(look: Look) -> bytes:
    return encode_png(win_picture(look.left_handed), look)
