"""Portraits of the Jack, Queen and King.

Each has an outline of its own (a feathered cap, a tiara over long hair, a tall crown over a
beard) and wears its suit's colour. Points are in pixels from the middle of the portrait's top.
"""

from PIL import Image

from engine.cards import Card
from renderer.canvas.paint import outlined, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import Shape, circle, mirrored, path, pip, placed, symmetric

WIDTH, HEIGHT = 98, 91


class _Portrait:
    def __init__(self, card: Card, scale: int) -> None:
        self.suit, self.robe, self.scale = card.suit, Ink.of(card.suit), scale
        self.picture = Image.new("L", (WIDTH * scale, HEIGHT * scale), Ink.PANEL)

    def part(self, ink: Ink, *shapes: Shape) -> None:
        outlined(self.picture, ink, *_centred(shapes), scale=self.scale)

    def patch(self, ink: Ink, *shapes: Shape) -> None:
        solid(*_centred(shapes), scale=self.scale).paint(self.picture, ink)

    def line(self, ink: Ink, width: float, *shapes: Shape) -> None:
        stroke(width, *_centred(shapes), scale=self.scale).paint(self.picture, ink)

    def face(self, eyes: float) -> None:
        self.patch(Ink.LINE, *_pair(circle(6.5, eyes, 1.9)))
        self.line(Ink.LINE, 1.2, *_pair(placed(path("M3.5 -4 Q7 -6.5 10.5 -4"), 0, eyes)))
        self.line(Ink.LINE, 1.1, placed(path("M0.5 1 L2 6.5 L-1 7"), 0, eyes))


def _centred(shapes: tuple[Shape, ...]) -> list[Shape]:
    return [placed(shape, WIDTH / 2, 0) for shape in shapes]


def _pair(shape: Shape) -> tuple[Shape, Shape]:
    return shape, mirrored(shape)


def _king(art: _Portrait) -> None:
    art.part(art.robe, symmetric("M0 60 L20 61 C38 64 45 76 46 94 L0 94"))
    art.part(Ink.GOLD, symmetric("M0 70 L11 70 L11 94 L0 94"))
    art.part(Ink.PAPER, *_pair(path("M14 57 Q28 58 33 66 Q21 77 19 94 L8 94")))
    art.patch(Ink.LINE, *_pair(circle(24, 66, 1.5)), *_pair(circle(18, 75, 1.5)))
    art.patch(Ink.LINE, *_pair(circle(14, 85, 1.5)))
    art.part(Ink.PAPER, symmetric("M0 27 L18 27 C25 36 21 44 25 52 C28 60 18 64 13 59 L0 59"))
    art.part(Ink.SKIN, symmetric("M0 28 L15 28 L15 46 Q14 61 0 62"))
    art.part(Ink.PAPER, symmetric("M0 53 Q10 54 15.5 45 C19 62 11 73 0 81"))
    art.line(Ink.LINE, 1.2, path("M-3 60 Q0 61.5 3 60"), *_pair(path("M6 64 Q6 69 3 73")))
    art.part(Ink.PAPER, *_pair(path("M0 51 C5 48 8 54 14 53 C11 60 3 58 0 54")))
    art.face(41)
    art.part(art.robe, symmetric("M0 9 C12 9 20 14 18 27 L0 27"))
    art.part(Ink.GOLD, symmetric("M0 6 L9 20 L24 9 L19 27 L0 27"))
    art.part(Ink.GOLD, circle(0, 6, 3), *_pair(circle(24, 9, 3)))
    art.part(Ink.GOLD, symmetric("M0 25 L20 25 L19.5 32 L0 32"))
    art.patch(art.robe, circle(0, 28.6, 2), *_pair(circle(11, 28.6, 2)))


def _queen(art: _Portrait) -> None:
    hair = Ink.GOLD if art.suit.red else Ink.HAIR
    art.part(hair, symmetric("M0 18 C24 18 22 40 26 51 C34 66 30 76 20 80 L0 80"))
    art.part(art.robe, symmetric("M0 70 L16 68 C33 70 41 78 42 94 L0 94"))
    art.part(Ink.PAPER, symmetric("M0 68 L17 67 L26 70 Q20 87 0 90"))
    art.part(Ink.SKIN, symmetric("M0 55 L6 55 Q5 67 17 68 Q13 81 0 83"))
    art.line(Ink.LINE, 1.1, path("M-8 66 Q0 78 8 66"))
    art.part(art.robe, circle(0, 75, 2.8))
    art.part(Ink.SKIN, symmetric("M0 27 Q5 35 15 38 C16 52 8 61 0 62"))
    art.face(43)
    art.line(Ink.LINE, 1.1, *_pair(path("M7 42.5 L11 41.5")))
    art.patch(Ink.HEARTS, symmetric("M0 54 Q2 52.5 4.5 54.5 Q2.5 58 0 57.5"))
    art.line(Ink.LINE, 1, *_pair(path("M19 44 C18 54 26 58 24 66")))
    art.part(Ink.PAPER, *_pair(circle(15, 52, 2.4)))
    art.part(Ink.GOLD, symmetric("M0 6 L5 16 L11 10 L13 19 L21 15 L17 28 Q8 23 0 24"))
    art.part(Ink.PAPER, circle(0, 6, 2.6), *_pair(circle(11, 10, 2.3)), *_pair(circle(21, 15, 2.3)))
    art.patch(art.robe, circle(0, 19, 2.6))


def _jack(art: _Portrait) -> None:
    hair = Ink.HAIR if art.suit.red else Ink.GOLD
    art.part(art.robe, symmetric("M0 66 L16 66 C34 68 42 78 43 94 L0 94"))
    art.part(Ink.GOLD, symmetric("M0 68 L15 68 L12 94 L0 94"))
    art.line(Ink.GOLD, 2.2, *_pair(path("M25 73 L23 92")), *_pair(path("M33 78 L33 92")))
    art.patch(Ink.LINE, circle(0, 80, 1.6), circle(0, 87, 1.6))
    art.part(hair, symmetric("M0 26 L18 28 C22 38 20 46 24 53 C24 61 16 62 10 60 L0 60"))
    art.part(Ink.SKIN, symmetric("M0 56 L7 56 L7 68 L0 74"))
    art.part(Ink.PAPER, *_pair(path("M8 63 L19 67 L11 78 L0 72")))
    art.part(Ink.SKIN, symmetric("M0 30 L14 30 L15 45 C14 56 7 62 0 63"))
    art.face(43)
    art.line(Ink.LINE, 1.3, path("M-4.5 54.5 Q1 58 5.5 53.5"))
    art.part(art.robe, path("M-18 33 C-36 28 -27 13 -4 12 C14 11 27 18 19 30"))
    art.part(Ink.PAPER, path("M10 27 C10 10 26 2 42 6 C36 9 38 13 32 15 C30 22 20 22 10 27"))
    art.line(Ink.LINE, 1, path("M11 26 Q19 12 33 9"))
    art.part(Ink.GOLD, path("M-19 29 Q0 23 19 25 L19 31 Q0 29 -18 35"))
    art.part(art.robe, circle(11, 27, 3.2))


def portrait(card: Card, scale: int) -> Image.Image:
    art = _Portrait(card, scale)
    (_jack, _queen, _king)[card.rank - 11](art)
    art.patch(art.robe, *pip(card.suit, -37, 49, 15), *pip(card.suit, 37, 49, 15))
    return art.picture
