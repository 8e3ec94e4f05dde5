"""The picture of a position."""

from functools import lru_cache

from PIL import Image

from engine.cards import DECK
from engine.knowledge import Knowledge
from renderer.board.layout import Layout
from renderer.board.marking import Marker
from renderer.board.marks import NO_MARKS, Marks
from renderer.board.piles import Piles
from renderer.board.victory import win_picture
from renderer.canvas.palette import Ink
from renderer.canvas.png import encode_png
from renderer.cards import sprites
from renderer.looks import Look


def render_board(knowledge: Knowledge, look: Look, marks: Marks) -> bytes:
    """A PNG whose width and height depend on `look` alone."""
    return encode_png(draw_board(knowledge, Layout.of(look), marks), look)


@lru_cache(maxsize=32)
def render_win(look: Look, banner: str) -> bytes:
    return encode_png(win_picture(Layout.of(look), banner), look)


def draw_board(knowledge: Knowledge, layout: Layout, marks: Marks = NO_MARKS) -> Image.Image:
    """The picture in palette indices."""
    table = Piles(knowledge, layout)
    picture = table.draw()
    Marker(picture, table).draw(marks)
    return picture


def warm_up() -> None:
    """Draw the cards, which every look shares, so that the first player does not wait."""
    for card in DECK:
        sprites.face(card, Ink.FELT)
