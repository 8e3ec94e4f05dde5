"""Draws `Marks` on a table. Each has a shape of its own, and none touches a rank or a suit.

last       a hairline round the cards
selected   a thick frame, with a tick
hint       a thick frame, and a dotted arrow to the target
mistake    a broken frame, and a trail of small crosses to a large one
"""

import math
from collections.abc import Iterator
from functools import cache

from PIL import Image

from engine.cards import Card
from engine.moves import COLUMNS, HOME, Move
from engine.view import View
from renderer import layout
from renderer.layout import CARD_WIDTH, COLUMN_TOP, HEIGHT, RADIUS, TOP, Box, Spot, card_box
from renderer.marks import Marks
from renderer.paint import Stencil, recoloured, solid, stroke
from renderer.palette import Ink
from renderer.shapes import Point, along, arc, circle, path, placed

_WASHES = {
    Ink.GOLD: Ink.LAST_WASH,
    Ink.SELECTED: Ink.SELECTED_WASH,
    Ink.HINT: Ink.HINT_WASH,
    Ink.MISTAKE: Ink.MISTAKE_WASH,
}
_TICK = path("M-7 0 L-2 6 L8 -6")
_CROSS = (path("M-1 -1 L1 1"), path("M-1 1 L1 -1"))
_ARROWHEAD = path("M21 0 L-13 17 L-7 0 L-13 -17 L21 0")
_DOT_GAP, _DOT_REACH, _BADGE_REACH = 19, 10, 23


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
        if marks.selected in self._spots:
            self._select(self._run(marks.selected))
        moves = [
            (move, ink, source)
            for move, ink in ((marks.hint, Ink.HINT), (marks.mistake, Ink.MISTAKE))
            if move and (source := self._source(move))
        ]
        for _, ink, source in moves:
            self._highlight(source, ink, bold=True)
        targets = [self._target(move) for move, _, _ in moves]
        if len(targets) == 2 and targets[0] == targets[1]:
            x, y = targets[0]
            targets = [(x + _BADGE_REACH, y), (x - _BADGE_REACH, y)]
        for (move, ink, source), target in reversed(list(zip(moves, targets, strict=True))):
            if move.card is None and ink is Ink.MISTAKE:
                self._cross(source.right - 8, source.bottom - 22)
            else:
                self._point(source, target, ink)

    def _landings(self, moves: tuple[Move, ...]) -> list[Box]:
        """A box for each pile that `moves` added to."""
        boxes: dict[int, Box] = {}
        for card, to in moves:
            if card is None:
                # After a recycle there is no waste to mark, and the cards are in the stock.
                fan = self._view.fan
                boxes[-1] = self._spots[fan[-1]].showing if fan else self._stock
            elif to == HOME and self._view.home[card.suit] >= card.rank:
                x = layout.home_x(card.suit, self._left_handed)
                boxes[HOME + card.suit] = card_box(x, TOP)
            elif to in COLUMNS and card in self._view.up[to]:
                boxes[to] = min(self._run(card), boxes.get(to) or self._run(card))
        if -1 in boxes and not self._view.fan and not self._view.stock:
            del boxes[-1]
        return list(boxes.values())

    def _run(self, card: Card) -> Box:
        pile, _, _, showing = self._spots[card]
        if pile not in COLUMNS:
            return showing
        return showing._replace(bottom=self._spots[self._view.up[pile][-1]].showing.bottom)

    def _source(self, move: Move) -> Box | None:
        if move.card is None:
            return self._stock
        return self._run(move.card) if move.card in self._spots else None

    def _target(self, move: Move) -> Point:
        """A point on the pile that `move` goes to, below its index."""
        if move.card is None:
            return layout.waste_x(0, self._left_handed) + CARD_WIDTH // 2, TOP + 108
        if move.to == HOME:
            x, y = layout.home_x(move.card.suit, self._left_handed), TOP
        elif run := self._view.up[move.to]:
            _, x, y, _ = self._spots[run[-1]]
        else:
            x, y = layout.column_x(move.to), COLUMN_TOP
        return x + CARD_WIDTH // 2, min(y + 112, HEIGHT - 19)

    def _highlight(self, box: Box, ink: Ink, bold: bool) -> None:
        picture = self._picture
        picture.paste(recoloured(picture.crop(box), _wash(ink)), box)
        left, top, right, bottom = box
        upper, lower = _frame_ends(right - left, bold)
        upper.paint(picture, ink, left, top)
        lower.paint(picture, ink, left, bottom)
        out, into = (4, 3) if bold else (2, 1)
        start, end = top + RADIUS, bottom - RADIUS
        gap, dash = (24, 13) if ink is Ink.MISTAKE else (end - start, end - start)
        for y in range(start + gap - dash, end, gap):
            picture.paste(ink, (left - out, y, left + into, min(y + dash, end)))
            picture.paste(ink, (right - into, y, right + out, min(y + dash, end)))

    def _select(self, box: Box) -> None:
        self._highlight(box, Ink.SELECTED, bold=True)
        x, y = box.right - 20, min(box.bottom - 20, HEIGHT - 19)
        if self._is_clear(x, y, 17, self._indices()):
            self._badge(x, y, 15, Ink.SELECTED)
            stroke(4, _TICK).paint(self._picture, Ink.LINE, x, y)

    def _point(self, source: Box, target: Point, ink: Ink) -> None:
        start = (source.left + source.right) / 2, min(source.top + 112, HEIGHT - 19)
        curve = _bow(start, target)
        keep_clear = [*self._indices(), self._stock]
        for x, y in _dots(curve):
            if self._is_clear(x, y, _DOT_REACH, keep_clear):
                casing, core = _dot(crossed=ink is Ink.MISTAKE)
                casing.paint(self._picture, Ink.LINE, x, y)
                core.paint(self._picture, ink, x, y)
        x, y = map(round, target)
        if ink is Ink.MISTAKE:
            self._cross(x, y)
            return
        from_x, from_y = along(curve, 1 - _BADGE_REACH / max(math.dist(start, target), 50))
        head = placed(_ARROWHEAD, x, y, turn=math.degrees(math.atan2(y - from_y, x - from_x)))
        stroke(5, head).paint(self._picture, Ink.LINE)
        solid(head).paint(self._picture, ink)

    def _cross(self, x: int, y: int) -> None:
        self._badge(x, y, 19, Ink.MISTAKE)
        stroke(5, *(placed(bar, x, y, 8) for bar in _CROSS)).paint(self._picture, Ink.PAPER)

    def _badge(self, x: int, y: int, radius: int, ink: Ink) -> None:
        _disc(radius + 2).paint(self._picture, Ink.LINE, x, y)
        _disc(radius).paint(self._picture, ink, x, y)

    def _indices(self) -> list[Box]:
        return [box for spot in self._spots.values() for box in layout.index_boxes(spot)]

    @staticmethod
    def _is_clear(x: int, y: int, reach: int, boxes: list[Box]) -> bool:
        return not any(
            left - reach < x < right + reach and top - reach < y < bottom + reach
            for left, top, right, bottom in boxes
        )


def _bow(start: Point, end: Point) -> list[Point]:
    """A curve that sags, as there is open felt under the columns and none over them."""
    sag = min(abs(end[0] - start[0]) * 0.35, 130)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return [start, (middle[0], min(middle[1] + sag, HEIGHT - 10)), end]


def _dots(curve: list[Point]) -> Iterator[tuple[int, int]]:
    """Evenly spaced points, from just short of the curve's end back to its start."""
    samples = int(math.dist(curve[0], curve[1]) + math.dist(curve[1], curve[2])) // 3 + 1
    last, gap = curve[-1], _BADGE_REACH
    for sample in range(samples, -1, -1):
        point = along(curve, sample / samples)
        if math.dist(point, last) >= gap:
            last, gap = point, _DOT_GAP - 1
            yield round(point[0]), round(point[1])


@cache
def _wash(ink: Ink) -> bytes:
    return bytes.maketrans(bytes([Ink.PAPER]), bytes([_WASHES[ink]]))


@cache
def _disc(radius: float) -> Stencil:
    return solid(circle(0, 0, radius))


@cache
def _dot(crossed: bool) -> tuple[Stencil, Stencil]:
    if not crossed:
        return _disc(7.5), _disc(5.5)
    bars = [placed(bar, 0, 0, 4) for bar in _CROSS]
    return stroke(6.5, *bars), stroke(3.5, *bars)


@cache
def _frame_ends(width: int, bold: bool) -> tuple[Stencil, Stencil]:
    """A frame's top and bottom. The top is thin, to pass between two cards' indices."""
    out, into = (4, 3) if bold else (2, 1)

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
