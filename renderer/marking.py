"""Draws `Marks` on a table. Each has a shape of its own, and none touches a rank or a suit.

last       a hairline round the cards
selected   a thick frame, with a tick
hint       thick frames round the cards and their target, joined by a dotted arrow
mistake    a broken frame, and a trail of small crosses to a large one
"""

from collections.abc import Iterable
from functools import cache

from PIL import Image

from engine.cards import Card
from engine.moves import COLUMNS, HOME, Move
from engine.view import View
from renderer import layout
from renderer.layout import (
    CARD_HEIGHT,
    COLUMN_TOP,
    HEIGHT,
    INDEX_HEIGHT,
    RADIUS,
    TOP,
    Box,
    Spot,
    card_box,
)
from renderer.marks import Marks
from renderer.paint import Stencil, recoloured, solid, stroke
from renderer.palette import Ink
from renderer.shapes import Point, arc, circle, path, placed
from renderer.trail import DOT_REACH, find_trail

_WASHES = {
    Ink.GOLD: Ink.LAST_WASH,
    Ink.SELECTED: Ink.SELECTED_WASH,
    Ink.HINT: Ink.HINT_WASH,
    Ink.MISTAKE: Ink.MISTAKE_WASH,
}
_TICK = path("M-7 0 L-2 6 L8 -6")
_CROSS = (path("M-1 -1 L1 1"), path("M-1 1 L1 -1"))
_ARROW = path("M15 0 L0 13 L0 5 L-13 5 L-13 -5 L0 -5 L0 -13")
_BADGE = 21
"""A badge's radius: the most that fits under the index of the lowest card that can be a target."""


class Marker:
    def __init__(
        self, picture: Image.Image, view: View, left_handed: bool, spots: dict[Card, Spot]
    ) -> None:
        self._picture, self._view, self._spots = picture, view, spots
        self._left_handed = left_handed
        self._stock = card_box(layout.stock_x(left_handed), TOP)

    def draw(self, marks: Marks) -> None:
        # A bold mark is about what comes next, and reads best with nothing beside it.
        if not (marks.selected or marks.hint or marks.mistake):
            for box in self._landings(marks.last):
                self._highlight(box, Ink.GOLD, bold=False)
        if marks.selected and marks.selected in self._spots:
            self._select(self._run(marks.selected))
        self._advise({Ink.HINT: marks.hint, Ink.MISTAKE: marks.mistake})

    def _select(self, box: Box) -> None:
        self._highlight(box, Ink.SELECTED, bold=True)
        y = min(box.bottom - _BADGE - 4, HEIGHT - _BADGE)
        # The last card of the tallest column shows nothing but its index.
        if y - _BADGE >= box.bottom - CARD_HEIGHT + INDEX_HEIGHT:
            self._badge((box.right - _BADGE - 4, y), Ink.SELECTED)

    def _advise(self, advice: dict[Ink, Move | None]) -> None:
        """Frames first, then trails, then badges, so that neither move hides the other."""
        routes: dict[Ink, tuple[Box, Box]] = {}
        for ink, move in advice.items():
            if move and move.card is None:
                self._highlight(self._stock, ink, bold=True)
            elif move and move.card and move.card in self._spots:
                routes[ink] = source, target = (
                    self._run(move.card),
                    self._target(move.card, move.to),
                )
                self._highlight(source, ink, bold=True)
                self._frame(target, ink, bold=True)
        shared = len({target for _, target in routes.values()}) < len(routes)
        badges = []
        for ink, (source, target) in routes.items():
            x, y = _foot(target)
            end = x + shared * (_BADGE if ink is Ink.HINT else -_BADGE), y
            badges.append((end, ink, self._trail(source, end, ink)))
        for ink, move in advice.items():
            if move and move.card is None:
                badges.append(self._stock_badge(ink))
        for centre, ink, heading in badges:
            self._badge(centre, ink, heading)

    def _stock_badge(self, ink: Ink) -> tuple[tuple[int, int], Ink, float]:
        """Between the stock and the waste, pointing the way that the cards will go."""
        x = self._stock.left - 13 if self._left_handed else self._stock.right + 13
        rightwards = self._left_handed != bool(self._view.stock)
        return (x, TOP + 102), ink, 0 if rightwards else 180

    def _landings(self, moves: tuple[Move, ...]) -> Iterable[Box]:
        """A box for each pile that `moves` added to."""
        view = self._view
        boxes: dict[tuple[int, int], Box] = {}
        for card, to in moves:
            if card is None and view.fan:
                box = self._spots[view.fan[-1]].showing
            elif card is None and view.stock:
                box = self._stock  # A recycle put the waste there.
            elif card and to == HOME and view.home[card.suit] >= card.rank:
                box = self._target(card, HOME)
            elif card and to in COLUMNS and card in view.up[to]:
                box = self._run(card)
            else:
                continue
            # Runs in one pile end together, so the highest holds the others.
            corner = box.left, box.bottom
            boxes[corner] = min(box, boxes.get(corner, box))
        return boxes.values()

    def _run(self, card: Card) -> Box:
        pile, _, _, showing = self._spots[card]
        if pile not in COLUMNS:
            return showing
        return showing._replace(bottom=self._spots[self._view.up[pile][-1]].showing.bottom)

    def _target(self, card: Card, to: int) -> Box:
        if to == HOME:
            return card_box(layout.home_x(card.suit, self._left_handed), TOP)
        if run := self._view.up[to]:
            return self._spots[run[-1]].showing
        return card_box(layout.column_x(to), COLUMN_TOP)

    def _highlight(self, box: Box, ink: Ink, bold: bool) -> None:
        self._picture.paste(recoloured(self._picture.crop(box), _wash(ink)), box)
        self._frame(box, ink, bold)

    def _frame(self, box: Box, ink: Ink, bold: bool) -> None:
        left, top, right, bottom = box
        upper, lower = _frame_ends(right - left, bold)
        upper.paint(self._picture, ink, left, top)
        lower.paint(self._picture, ink, left, bottom)
        out, into = _thickness(bold)
        start, end = top + RADIUS, bottom - RADIUS
        period, dash = (24, 13) if ink is Ink.MISTAKE else (end - start, end - start)
        for y in range(start + period - dash, end, period):
            self._picture.paste(ink, (left - out, y, left + into, min(y + dash, end)))
            self._picture.paste(ink, (right - into, y, right + out, min(y + dash, end)))

    def _trail(self, source: Box, end: Point, ink: Ink) -> float:
        """Returns the direction in which the trail arrives."""
        indices = [box for item in self._spots.items() for box in layout.index_boxes(*item)]
        obstacles = [*indices, *layout.NUMBER_BOXES, self._stock]
        trail = find_trail(source, _foot(source), end, obstacles)
        dot, mask = _dot(ink)
        for x, y in trail.dots:
            self._picture.paste(dot, (x - DOT_REACH, y - DOT_REACH), mask)
        return trail.heading

    def _badge(self, centre: tuple[int, int], ink: Ink, heading: float = 0) -> None:
        _disc(_BADGE - 0.25).paint(self._picture, Ink.LINE, *centre)
        _disc(_BADGE - 2.5).paint(self._picture, ink, *centre)
        sign = _arrow(5 * round(heading / 5)) if ink is Ink.HINT else _sign(ink)
        sign.paint(self._picture, Ink.LINE, *centre)


def _foot(box: Box) -> tuple[int, int]:
    """A point low on the first card in `box`, where a badge leaves the index showing."""
    return (box.left + box.right) // 2, min(box.top + 108, HEIGHT - _BADGE)


def _thickness(bold: bool) -> tuple[int, int]:
    """How far a frame reaches outside a card, and into it."""
    return (4, 3) if bold else (2, 1)


@cache
def _arrow(heading: int) -> Stencil:
    return solid(placed(_ARROW, 0, 0, turn=heading))


@cache
def _sign(ink: Ink) -> Stencil:
    if ink is Ink.SELECTED:
        return stroke(5, placed(_TICK, 0, 0, 1.2))
    return stroke(5, *(placed(bar, 0, 0, 8) for bar in _CROSS))


@cache
def _wash(ink: Ink) -> bytes:
    return bytes.maketrans(bytes([Ink.PAPER]), bytes([_WASHES[ink]]))


@cache
def _disc(radius: float) -> Stencil:
    return solid(circle(0, 0, radius))


@cache
def _dot(ink: Ink) -> tuple[Image.Image, Image.Image]:
    """A sprite and its mask. Blending each dot's dark rim would cost more than the board."""
    bars = [placed(bar, 0, 0, 4) for bar in _CROSS]
    crossed = ink is Ink.MISTAKE
    rim, core = (stroke(6.5, *bars), stroke(3.5, *bars)) if crossed else (_disc(7.2), _disc(5.7))
    size = (2 * DOT_REACH, 2 * DOT_REACH)
    dot, mask = Image.new("L", size, Ink.LINE), Image.new("L", size)
    core.paint(dot, ink, DOT_REACH, DOT_REACH)
    mask.paste(rim.mask, (DOT_REACH + rim.left, DOT_REACH + rim.top))
    return dot, mask


@cache
def _frame_ends(width: int, bold: bool) -> tuple[Stencil, Stencil]:
    """A frame's top and bottom. The top is thin, to pass between two cards' indices."""
    out, into = _thickness(bold)

    def edge(left: float, top: float, radius: float) -> list[Point]:
        right = width - left - 0.25
        return [
            (left, RADIUS),
            *arc(left + radius, top + radius, radius, 180, 270),
            *arc(right - radius, top + radius, radius, 270, 360),
            (right, RADIUS),
        ]

    inner = edge(into, into, RADIUS - into)[::-1]
    upper = edge(-out, -2, RADIUS + 2) + inner
    lower = [(x, -y) for x, y in edge(-out, -out, RADIUS + out) + inner]
    return solid(upper), solid(lower)
