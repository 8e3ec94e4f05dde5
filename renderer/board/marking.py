"""Draws `Marks` on a table. Each has a shape of its own, and none touches a rank or a suit.

last       a hairline round the cards moved, and round those passed in the seen stock
selected   a thick frame, with a tick
hint       thick frames round the cards and their target, joined by a dotted arrow;
           the arrows of a chain end in numbers
mistake    a broken frame, and a trail of small crosses to a large one
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from PIL import Image

from engine.board import Board
from engine.cards import Card
from engine.errors import IllegalMove
from engine.moves import COLUMNS, DRAW, HOME, Line
from renderer.board.layout import TILE_WIDTH, TOP, WIDTH, Box, card_box, column_x, index_boxes
from renderer.board.marks import Marks, as_line
from renderer.board.piles import Piles
from renderer.board.trail import DOT_REACH, find_trail
from renderer.canvas.paint import Stencil, lettering, recoloured, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import Point, arc, circle, path, placed
from renderer.cards.sizes import CARD_HEIGHT, INDEX_HEIGHT, RADIUS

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
_MOST_ROUTES, _MOST_LANDINGS = 3, 4
"""Marking every move of a long line would mark most of the table."""


class _Route(NamedTuple):
    """One advised move of a card."""

    ink: Ink
    source: Box
    target: Box
    number: int
    """Its place in a chain, from 1, or 0 for a move on its own."""


class Marker:
    def __init__(self, picture: Image.Image, table: Piles) -> None:
        self._picture, self._knowledge, self._layout = picture, table.knowledge, table.layout
        self._spots, self._tiles = table.spots, table.tiles
        self._stock = card_box(table.layout.stock_x, TOP)

    def draw(self, marks: Marks) -> None:
        # A bold mark is about what comes next, and reads best with nothing beside it.
        if not (marks.selected or marks.hint or marks.mistake):
            for box in self._landings(marks.last):
                self._highlight(box, Ink.GOLD, bold=False)
            if passed := self._passed(marks.last):
                self._frame(passed, Ink.GOLD, bold=False)
            return
        if marks.selected and marks.selected in self._spots:
            self._select(self._run(marks.selected))
        self._advise({Ink.HINT: as_line(marks.hint), Ink.MISTAKE: as_line(marks.mistake)})

    def _select(self, box: Box) -> None:
        self._highlight(box, Ink.SELECTED, bold=True)
        y = min(box.bottom - _BADGE - 4, self._layout.height - _BADGE)
        # The last card of the tallest column shows nothing but its index.
        if y - _BADGE >= box.bottom - CARD_HEIGHT + INDEX_HEIGHT:
            self._badge((box.right - _BADGE - 4, y), Ink.SELECTED, _tick())

    def _advise(self, advice: dict[Ink, Line]) -> None:
        """Frames first, then trails, then badges, so that no move hides another."""
        routes = [route for ink, line in advice.items() for route in self._routes(line, ink)]
        draws = [
            ink
            for ink, line in advice.items()
            if line[:1] == (DRAW,) and not any(route.ink is ink for route in routes)
        ]
        for ink in draws:
            self._highlight(self._stock, ink, bold=True)
        for route in routes:
            self._highlight(route.source, route.ink, bold=True)
            self._frame(route.target, route.ink, bold=True)
        badges = [self._stock_badge(ink) for ink in draws]
        for route in routes:
            sharing = [other for other in routes if other.target == route.target]
            sharing.sort(key=lambda other: other.source)  # So that their trails do not cross.
            x, y = self._foot(route.target)
            x += _BADGE * (2 * sharing.index(route) + 1 - len(sharing))
            end = min(max(x, _BADGE), WIDTH - _BADGE), y
            heading = self._trail(route.source, end, route.ink)
            badges.append((end, route.ink, _sign(route.ink, heading, route.number)))
        for badge in badges:
            self._badge(*badge)

    def _routes(self, line: Line, ink: Ink) -> list[_Route]:
        """The first card moves of `line`, as far as their cards can be pointed at."""
        ends: list[tuple[Box, Box]] = []
        board = self._knowledge.imagined()
        for move in line:
            if move.card:
                source = self._source(move.card, board)
                if source is None or len(ends) == _MOST_ROUTES:
                    break
                ends.append((source, self._target(move.card, move.to, board)))
            try:
                board = board.play(move)
            except IllegalMove:  # It needs a card that is still unseen.
                break
        numbered = len(ends) > 1
        return [_Route(ink, *pair, numbered * place) for place, pair in enumerate(ends, 1)]

    def _source(self, card: Card, board: Board) -> Box | None:
        """Where `card` is now, with the cards that will still lie on it by the time of `board`."""
        if card in self._knowledge.stock or card in self._knowledge.waste[:-1]:
            for tile in self._tiles:
                if tile.card == card:
                    return tile.box
        if card not in self._spots:
            return None
        pile, _, _, showing = self._spots[card]
        if pile not in COLUMNS:
            return showing
        run = [each for each in self._knowledge.up[pile] if each in board.up[pile]]
        last = run[-1] if card in run else card
        return showing._replace(bottom=self._spots[last].showing.bottom)

    def _target(self, card: Card, to: int, board: Board) -> Box:
        """The end of the pile that `card` joins, or the head of a column emptied for it."""
        if to == HOME:
            return self._home(card)
        if board.up[to] and (run := self._knowledge.up[to]):
            return self._spots[run[-1]].showing
        if run := self._knowledge.up[to]:
            return self._run(run[0])
        return card_box(column_x(to), self._layout.column_top)

    def _stock_badge(self, ink: Ink) -> tuple[tuple[int, int], Ink, Stencil]:
        """Between the stock and the waste, pointing the way that the cards will go."""
        left_handed = self._layout.left_handed
        x = self._stock.left - 13 if left_handed else self._stock.right + 13
        rightwards = left_handed != bool(self._knowledge.stock)
        return (x, TOP + 102), ink, _sign(ink, 0 if rightwards else 180)

    def _landings(self, moves: Line) -> Iterable[Box]:
        """A box for each of the last few piles that `moves` added to."""
        knowledge = self._knowledge
        boxes: dict[tuple[int, int], Box] = {}
        # Draws before a card's move only led to it. Those that end a tap turned up a card.
        if moves[-1:] == (DRAW,) and (knowledge.waste or knowledge.stock):
            box = self._spots[knowledge.waste[-1]].showing if knowledge.waste else self._stock
            boxes[box.left, box.bottom] = box
        for card, to in [move for move in moves if move.card][-_MOST_LANDINGS:]:
            if card and to == HOME and knowledge.home[card.suit] >= card.rank:
                box = self._home(card)
            elif card and to in COLUMNS and card in knowledge.up[to]:
                box = self._run(card)
            else:
                continue
            # Runs in one pile end together, so the highest holds the others.
            corner = box.left, box.bottom
            boxes[corner] = min(box, boxes.get(corner, box))
        return boxes.values()

    def _passed(self, moves: Line) -> Box | None:
        """The seen stock's cards that several draws, at the end of `moves`, went through."""
        draws = len(list(takewhile(lambda move: move == DRAW, reversed(moves))))
        knowledge, at_once = self._knowledge, self._knowledge.rules.draw
        # The draw that emptied the stock may have turned a single card.
        turned = (draws - 1) * at_once + (at_once if knowledge.stock else 1)
        tiles = self._tiles[: len(knowledge.waste)][-turned:]
        if draws < 2 or not tiles:
            return None
        boxes = sorted(tile.box for tile in tiles)
        return Box(boxes[0].left - 1, boxes[0].top - 2, boxes[-1].right, boxes[0].bottom + 2)

    def _run(self, card: Card) -> Box:
        pile, _, _, showing = self._spots[card]
        if pile not in COLUMNS:
            return showing
        return showing._replace(bottom=self._spots[self._knowledge.up[pile][-1]].showing.bottom)

    def _home(self, card: Card) -> Box:
        return card_box(self._layout.home_x(card.suit), TOP)

    def _foot(self, box: Box) -> tuple[int, int]:
        """A point low on the last card in `box`, where a badge leaves the index showing."""
        y = min(box.bottom - 30, self._layout.height - _BADGE)
        return (box.left + box.right) // 2, y

    def _highlight(self, box: Box, ink: Ink, bold: bool) -> None:
        self._picture.paste(recoloured(self._picture.crop(box), _wash(ink)), box)
        self._frame(box, ink, bold)

    def _frame(self, box: Box, ink: Ink, bold: bool) -> None:
        left, top, right, bottom = box
        upper, lower = _frame_ends(right - left, bold)
        # Nearly every board has a hairline, and its corners are too fine to need smoothing.
        apply = Stencil.paint if bold else Stencil.stamp
        apply(upper, self._picture, ink, left, top)
        apply(lower, self._picture, ink, left, bottom)
        out, into = _thickness(right - left, bold)
        start, end = top + RADIUS, bottom - RADIUS
        period, dash = (24, 13) if ink is Ink.MISTAKE else (end - start, end - start)
        for y in range(start + period - dash, end, period):
            self._picture.paste(ink, (left - out, y, left + into, min(y + dash, end)))
            self._picture.paste(ink, (right - into, y, right + out, min(y + dash, end)))

    def _trail(self, source: Box, end: Point, ink: Ink) -> float:
        """Returns the direction in which the trail arrives."""
        obstacles = [box for item in self._spots.items() for box in index_boxes(*item)]
        obstacles += [tile.box for tile in self._tiles if tile.card]
        obstacles += [*self._layout.number_boxes(), self._stock]
        trail = find_trail(source, self._foot(source), end, obstacles, self._layout.height)
        dot, mask = _dot(ink)
        for x, y in trail.dots:
            self._picture.paste(dot, (x - DOT_REACH, y - DOT_REACH), mask)
        return trail.heading

    def _badge(self, centre: tuple[int, int], ink: Ink, sign: Stencil) -> None:
        _disc(_BADGE - 0.25).paint(self._picture, Ink.LINE, *centre)
        _disc(_BADGE - 2.5).paint(self._picture, ink, *centre)
        sign.paint(self._picture, Ink.LINE, *centre)


def _thickness(width: int, bold: bool) -> tuple[int, int]:
    """How far a frame reaches outside a card, and into it. A tile has no margin to spare."""
    if width == TILE_WIDTH:
        return 3, 1
    return (4, 3) if bold else (2, 1)


def _sign(ink: Ink, heading: float, number: int = 0) -> Stencil:
    if ink is Ink.MISTAKE:
        return _cross()
    return lettering(str(number), 32, "mm") if number else _arrow(5 * round(heading / 5))


@cache
def _arrow(heading: int) -> Stencil:
    return solid(placed(_ARROW, 0, 0, turn=heading))


@cache
def _tick() -> Stencil:
    return stroke(5, placed(_TICK, 0, 0, 1.2))


@cache
def _cross() -> Stencil:
    return stroke(5, *(placed(bar, 0, 0, 8) for bar in _CROSS))


@cache
def _wash(ink: Ink) -> bytes:
    return bytes.maketrans(bytes([Ink.PAPER, Ink.DIM]), bytes([_WASHES[ink]] * 2))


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


@lru_cache(maxsize=64)
def _frame_ends(width: int, bold: bool) -> tuple[Stencil, Stencil]:
    """A frame's top and bottom. The top is thin, to pass between two cards' indices."""
    out, into = _thickness(width, bold)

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
