"""Finds the way for a dotted line across the table, keeping off ranks and suits."""

import math
from typing import NamedTuple

from renderer.board.layout import Box
from renderer.canvas.shapes import Point

DOT_REACH = 8
"""How far a dot extends from its centre."""
_GAP = 19
_BOWS = (0.12, -0.12, 0.25, -0.25, 0.04, 0.4, 0.55, 0.75)
"""How far each curve strays from the straight line, as a share of its length."""
_STRIPE = 32


class Trail(NamedTuple):
    dots: list[tuple[int, int]]
    heading: float
    """The direction in which it arrives, in degrees clockwise from the right."""


def find_trail(source: Box, start: Point, end: Point, obstacles: list[Box], height: int) -> Trail:
    """The best of several curves out of `source`, less the dots that would touch an obstacle."""
    stripes: dict[int, list[Box]] = {}
    for left, top, right, bottom in obstacles:
        grown = Box(left - DOT_REACH, top - DOT_REACH, right + DOT_REACH, bottom + DOT_REACH)
        for stripe in range(grown.left // _STRIPE, grown.right // _STRIPE + 1):
            stripes.setdefault(stripe, []).append(grown)

    def is_clear(x: int, y: int) -> bool:
        for left, top, right, bottom in stripes.get(x // _STRIPE, ()):
            if top < y < bottom and left < x < right:
                return False
        return DOT_REACH <= y <= height - DOT_REACH

    scored = []
    for bow in _BOWS:
        dots = [
            (x, y)
            for x, y in _dots(start, end, bow)
            if not (source.left < x < source.right and source.top < y < source.bottom)
        ]
        clear = [dot for dot in dots if is_clear(*dot)]
        x, y = dots[0] if dots else start
        heading = math.degrees(math.atan2(end[1] - y, end[0] - x))
        # A gap confuses more than a detour: one is worth about three extra dots.
        scored.append((len(dots) + 3 * (len(dots) - len(clear)), Trail(clear, heading)))
        if len(clear) == len(dots):
            break
    return min(scored)[1]


def _dots(start: Point, end: Point, bow: float) -> list[tuple[int, int]]:
    """Evenly spaced points on a parabola from `end` back to `start`. A positive bow sags."""
    origin = complex(*end)
    chord = complex(*start) - origin
    aside = 4 * bow * chord * (1j if chord.real > 0 else -1j)
    dots, t, gap = [], 0.0, _GAP + 10
    while chord and (t := t + gap / abs(chord + aside * (1 - 2 * t))) <= 1:
        dot = origin + (chord + aside * (1 - t)) * t
        dots.append((round(dot.real), round(dot.imag)))
        gap = _GAP
    return dots
