"""Outlines, as lists of points."""

import math
import re

from engine.cards import Suit

Point = tuple[float, float]
Shape = list[Point]


def path(text: str) -> Shape:
    """Read the `M`, `L`, `Q` and `C` commands of an SVG path."""
    points: Shape = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]+)", text):
        numbers = [float(word) for word in arguments.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command in "ML":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_along(controls, step / 16) for step in range(1, 17)]
    return points


def _along(controls: Shape, t: float) -> Point:
    """The point at `t`, from 0 to 1, of a Bézier curve."""
    degree, x, y = len(controls) - 1, 0.0, 0.0
    for n, (control_x, control_y) in enumerate(controls):
        weight = math.comb(degree, n) * t**n * (1 - t) ** (degree - n)
        x, y = x + weight * control_x, y + weight * control_y
    return x, y


def mirrored(shape: Shape) -> Shape:
    return [(-x, y) for x, y in shape]


def symmetric(half: str) -> Shape:
    """A whole outline from the path of its right half."""
    points = path(half)
    return points + mirrored(points)[::-1]


def placed(shape: Shape, x: float, y: float, scale: float = 1, turn: float = 0) -> Shape:
    """`shape` scaled and turned clockwise by `turn` degrees about its origin, then moved."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in shape]


def arc(x: float, y: float, radius: float, start: float, end: float) -> Shape:
    steps = max(3, round(abs(end - start) / 90 * math.sqrt(radius) * 3))
    angles = (math.radians(start + (end - start) * n / steps) for n in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def circle(x: float, y: float, radius: float) -> Shape:
    return arc(x, y, radius, 0, 360)


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    return [
        *arc(left + radius, top + radius, radius, 180, 270),
        *arc(right - radius, top + radius, radius, 270, 360),
        *arc(right - radius, bottom - radius, radius, 0, 90),
        *arc(left + radius, bottom - radius, radius, 90, 180),
        (left, top + radius),
    ]


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.48) -> Shape:
    return [
        placed([(0, -radius * (waist if n % 2 else 1))], x, y, turn=180 * n / points)[0]
        for n in range(2 * points + 1)
    ]


# Each is 100 high, about its centre. The spade is one sharp, solid mass and the club is three
# balls with daylight between them, so that the two differ in outline even when tiny.
_PIPS = {
    Suit.CLUBS: [
        circle(0, -28, 22),
        circle(-30, 13, 22),
        circle(30, 13, 22),
        symmetric("M0 -15 L6 -15 Q4 2 20 0 L20 16 L4 13 Q5 40 18 50 L0 50"),
    ],
    Suit.DIAMONDS: [symmetric("M0 -52 Q18 -23 42 0 Q18 23 0 52")],
    Suit.HEARTS: [
        symmetric("M0 -26 C6 -56 50 -55 50 -18 C50 9 16 25 0 50"),
    ],
    Suit.SPADES: [
        symmetric("M0 -52 C12 -27 43 -13 43 12 C43 36 14 39 4 23 Q6 42 19 50 L0 50"),
    ],
}


def pip(suit: Suit, x: float, y: float, height: float, turn: float = 0) -> list[Shape]:
    return [placed(part, x, y, height / 100, turn) for part in _PIPS[suit]]
