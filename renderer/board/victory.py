"""The picture of a won game."""

import random
from functools import cache, lru_cache

from PIL import Image

from engine.cards import Suit
from engine.knowledge import Knowledge
from engine.rules import Rules
from renderer.board.layout import HOME_ORDER, WIDTH, Layout
from renderer.board.piles import Piles
from renderer.canvas.paint import lettering, outlined, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import Shape, circle, mirrored, path, pip, placed, star, symmetric

_WON = Knowledge(Rules(), ((),) * 7, ((),) * 7, (), home=(13,) * 4)
_HEIGHT = 564
_CENTRE = WIDTH // 2
_CONFETTI = (Ink.GOLD, Ink.CHALK, Ink.SELECTED, Ink.MISTAKE, Ink.HINT)


@lru_cache(maxsize=8)
def win_picture(layout: Layout, banner: str) -> Image.Image:
    """Shared, like a sprite: copy it before painting on it."""
    bare = layout._replace(seen_stock=False)
    picture = Image.new("L", (WIDTH, layout.height), Ink.FELT)
    picture.paste(Piles(_WON, bare).draw().crop((0, 0, WIDTH, bare.tray_height)))
    top = (bare.tray_height + layout.height - _HEIGHT) // 2
    picture.paste(_celebration(), (0, top))
    words = lettering(banner, 92, weight="Black", room=500)
    words.paint(picture, Ink.HEARTS, _CENTRE, top + 343)
    return picture


@cache
def _celebration() -> Image.Image:
    picture = Image.new("L", (WIDTH, _HEIGHT), Ink.FELT)
    solid(star(_CENTRE, 270, 255, 20, 0.84)).paint(picture, Ink.SHADE)
    _confetti(picture)
    _crown(picture, 150)
    _ribbon(picture, 310)
    for place, suit in enumerate(HOME_ORDER):
        solid(*pip(suit, _CENTRE - 90 + 60 * place, 425, 42)).paint(picture, Ink.GOLD)
    return picture


def _confetti(picture: Image.Image) -> None:
    # One piece to a cell of a grid scatters more evenly than chance alone would.
    chance = random.Random(52)
    for row in range(7):
        for column in range(10):
            x = 18 + 84 * column + 48 * chance.random()
            y = 18 + 80 * row + 44 * chance.random()
            size, turn = 16 + 14 * chance.random(), 80 * chance.random() - 40
            if abs(complex(x - _CENTRE, y - 270)) < 272:
                continue
            kind = int(6 * chance.random())
            sparkle = [placed(star(0, 0, size * 0.6, kind), x, y, turn=turn)] if kind > 3 else []
            shapes = sparkle or pip(Suit(kind), x, y, size, turn)
            solid(*shapes).paint(picture, _CONFETTI[(column + 2 * row) % len(_CONFETTI)])


def _crown(picture: Image.Image, y: int) -> None:
    def part(ink: Ink, *shapes: Shape) -> None:
        outlined(picture, ink, *(placed(shape, _CENTRE, y) for shape in shapes), width=3)

    part(Ink.HEARTS, symmetric("M0 -40 C50 -44 92 -14 74 50 L0 50"))
    part(Ink.GOLD, symmetric("M0 -70 Q10 -14 29 6 Q48 -10 56 -48 Q60 0 72 16 Q94 4 106 -24 L82 60"))
    tips = ((0, -72, 11), (56, -50, 9), (-56, -50, 9), (106, -27, 9), (-106, -27, 9))
    part(Ink.PAPER, *(circle(*tip) for tip in tips))
    part(Ink.GOLD, symmetric("M0 50 Q50 50 86 55 L83 80 Q50 75 0 75"))
    part(Ink.HEARTS, *pip(Suit.DIAMONDS, 0, 22, 34))
    part(Ink.PAPER, *(circle(x, 63 + x * x / 1500, 5) for x in range(-64, 65, 32)))


def _ribbon(picture: Image.Image, y: int) -> None:
    tail = path("M230 -32 L335 -32 L305 22 L335 76 L230 76")
    fold = path("M230 56 L270 56 L230 76")
    band = symmetric("M0 -56 L270 -56 L270 56 L0 56")
    for ink, shapes in ((Ink.GOLD, tail), (Ink.HAIR, fold)):
        both = (placed(shape, _CENTRE, y) for shape in (shapes, mirrored(shapes)))
        outlined(picture, ink, *both, width=3)
    outlined(picture, Ink.PAPER, placed(band, _CENTRE, y), width=3)
    rules = (placed(path(f"M-258 {at} L258 {at}"), _CENTRE, y) for at in (-46, 46))
    stroke(2, *rules).paint(picture, Ink.GOLD)
