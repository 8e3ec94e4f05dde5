"""A position laid out on the table, without marks."""

from functools import cache

from PIL import Image

from engine.cards import Card
from engine.moves import COLUMNS, HOME, WASTE
from engine.view import View
from renderer import layout, sprites
from renderer.layout import COLUMN_TOP, HEIGHT, TOP, TRAY_HEIGHT, WIDTH, Spot
from renderer.paint import lettering, solid
from renderer.palette import Ink
from renderer.shapes import pip
from renderer.sprites import MIDDLE
from renderer.stock import stock


def draw_table(view: View, left_handed: bool, spots: dict[Card, Spot]) -> Image.Image:
    picture = empty_table(left_handed).copy()
    pile = stock(view.stock, view.waste > 0, view.recycles_left)
    picture.paste(pile, (layout.stock_x(left_handed), TOP))
    for column in COLUMNS:
        x, down, up = layout.column_x(column), view.down[column], len(view.up[column])
        if not up:
            picture.paste(_empty_column(), (x, COLUMN_TOP))
        if down:
            picture.paste(_face_down(down, layout.column_steps(down, up)[0]), (x, COLUMN_TOP))
    for card, (pile_number, x, y, showing) in spots.items():
        if pile_number == HOME:
            picture.paste(sprites.face(card, Ink.TRAY), (x, y))
        elif pile_number == WASTE:
            _draw_fanned(picture, card, spots[card], first=card == view.fan[0])
        else:
            under = Ink.FELT if y == COLUMN_TOP else Ink.PAPER
            covered = card != view.up[pile_number][-1]
            sprite = sprites.covered_face(card, under) if covered else sprites.face(card, under)
            picture.paste(sprite, (showing.left, y))
    return picture


def _draw_fanned(picture: Image.Image, card: Card, spot: Spot, first: bool) -> None:
    covered = spot.showing.right - spot.showing.left == layout.FAN_STEP
    sprite = sprites.blank(Ink.TRAY) if covered else sprites.face(card, Ink.TRAY)
    picture.paste(sprite, (spot.x, spot.y), None if first else sprites.silhouette())
    if covered:
        picture.paste(sprites.fanned_index(card), (spot.showing.left + 5, spot.y + 3))


@cache
def bare_table() -> Image.Image:
    picture = Image.new("L", (WIDTH, HEIGHT), Ink.FELT)
    picture.paste(Ink.TRAY, (0, 0, WIDTH, TRAY_HEIGHT))
    return picture


@cache
def empty_table(left_handed: bool) -> Image.Image:
    picture = bare_table().copy()
    for suit in layout.HOME_ORDER:
        x = layout.home_x(suit, left_handed)
        sprites.hollow(picture, x, TOP)
        solid(*pip(suit, x + MIDDLE, TOP + 69, 56)).paint(picture, Ink.FAINT)
    for column in COLUMNS:
        x = layout.column_x(column) + MIDDLE
        lettering(str(column + 1), 27).paint(picture, Ink.CHALK, x, COLUMN_TOP - 6)
    return picture


@cache
def _empty_column() -> Image.Image:
    picture = Image.new("L", (layout.CARD_WIDTH, layout.CARD_HEIGHT), Ink.FELT)
    sprites.hollow(picture, 0, 0)
    lettering("K", 56).paint(picture, Ink.FAINT, MIDDLE, 89)
    return picture


@cache
def _face_down(cards: int, step: int) -> Image.Image:
    picture = Image.new("L", (layout.CARD_WIDTH, cards * step))
    for card in range(cards):
        picture.paste(sprites.back(Ink.PAPER if card else Ink.FELT), (0, card * step))
    return picture
