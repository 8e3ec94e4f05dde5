"""A position laid out on the table, without marks."""

from functools import cache

from PIL import Image

from engine.cards import Card
from engine.knowledge import Knowledge
from engine.moves import COLUMNS, HOME, WASTE
from renderer.board import tiles
from renderer.board.layout import (
    HOME_ORDER,
    TILE_TOP,
    TOP,
    WIDTH,
    Layout,
    Spot,
    column_steps,
    column_x,
)
from renderer.canvas.paint import lettering, solid
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import rounded
from renderer.cards import sprites
from renderer.cards.sizes import CARD_WIDTH, FAN_STEP
from renderer.cards.sprites import MIDDLE
from renderer.cards.stock import stock

_LEAST_COUNTED = 3
"""Fewer face-down cards than this are counted at a glance, and need no number."""


class Piles:
    """A position, and the place of each card that shows in it."""

    def __init__(self, knowledge: Knowledge, layout: Layout) -> None:
        self.knowledge, self.layout = knowledge, layout
        self.spots = layout.spots(knowledge)
        self.tiles, self._pointer_x = layout.tiles(knowledge)

    def draw(self) -> Image.Image:
        knowledge, layout = self.knowledge, self.layout
        picture = _empty_table(layout).copy()
        pile = stock(len(knowledge.stock), bool(knowledge.waste), knowledge.recycles_left)
        picture.paste(pile, (layout.stock_x, TOP))
        self._draw_seen_stock(picture)
        self._draw_column_heads(picture)
        self._draw_faces(picture)
        return picture

    def _draw_seen_stock(self, picture: Image.Image) -> None:
        for card, reach, x in self.tiles:
            picture.paste(tiles.tile(card, reach), (x, TILE_TOP))
        if self.tiles:
            picture.paste(tiles.pointer(self.layout.left_handed), (self._pointer_x, TILE_TOP))

    def _draw_column_heads(self, picture: Image.Image) -> None:
        top = self.layout.column_top
        for column in COLUMNS:
            down, up = len(self.knowledge.down[column]), len(self.knowledge.up[column])
            if down:
                backs = _face_down(down, column_steps(down, up)[0])
                picture.paste(backs, (column_x(column), top))
            elif not up:
                picture.paste(sprites.empty_column(), (column_x(column), top))

    def _draw_faces(self, picture: Image.Image) -> None:
        knowledge, column_top = self.knowledge, self.layout.column_top
        for card, spot in self.spots.items():
            pile, x, y, _ = spot
            if pile == HOME:
                picture.paste(sprites.face(card, Ink.TRAY), (x, y))
            elif pile == WASTE:
                _draw_fanned(picture, card, spot, first=card == knowledge.fan[0])
            else:
                under = Ink.FELT if y == column_top else Ink.PAPER
                covered = card != knowledge.up[pile][-1]
                sprite = sprites.covered_face(card, under) if covered else sprites.face(card, under)
                picture.paste(sprite, (x, y))


def _draw_fanned(picture: Image.Image, card: Card, spot: Spot, first: bool) -> None:
    covered = spot.showing.right - spot.showing.left == FAN_STEP
    sprite = sprites.blank(Ink.TRAY) if covered else sprites.face(card, Ink.TRAY)
    picture.paste(sprite, (spot.x, spot.y), None if first else sprites.silhouette())
    if covered:
        picture.paste(sprites.fanned_index(card), (spot.showing.left + 5, spot.y + 3))


@cache
def _empty_table(layout: Layout) -> Image.Image:
    picture = Image.new("L", (WIDTH, layout.height), Ink.FELT)
    picture.paste(Ink.TRAY, (0, 0, WIDTH, layout.tray_height))
    for suit in HOME_ORDER:
        picture.paste(sprites.empty_home(suit), (layout.home_x(suit), TOP))
    for column in COLUMNS:
        number = lettering(str(column + 1), 27)
        number.paint(picture, Ink.CHALK, column_x(column) + MIDDLE, layout.column_top - 6)
    return picture


@cache
def _face_down(cards: int, step: int) -> Image.Image:
    """The backs at the head of a column, with their number once they are many."""
    picture = Image.new("L", (CARD_WIDTH, cards * step))
    for card in range(cards):
        picture.paste(sprites.covered_back(Ink.PAPER if card else Ink.FELT), (0, card * step))
    if cards >= _LEAST_COUNTED:
        x, y = CARD_WIDTH - 27, (picture.height + 2) // 2
        half = min(17, picture.height - y)
        solid(rounded(x - 15, y - half, x + 15, y + half, 4)).paint(picture, Ink.BACK)
        lettering(str(cards), min(32, 2 * half + 4), "mm").paint(picture, Ink.PAPER, x, y)
    return picture
