"""A game's review as a picture: how well it stood, from the deal to the end.

The line is the chance of winning, the dollars expected or the length of a win, and higher is always
better. Each sharp change in it has a shape that tells its cause as well as its colour does: a
mistake is a thick bar, and luck is an arrow that points up or down.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from engine.language import dollars, number, percent, say
from engine.messages import later
from engine.play.goals import Goal
from renderer.canvas.paint import Stencil, lettering, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.png import encode_png
from renderer.canvas.shapes import Point, circle, path, placed
from renderer.charts.results import Decision
from renderer.looks import Look

WIDTH, HEIGHT = 840, 600
_LEFT, _RIGHT, _TOP, _BOTTOM = 124, 796, 96, 446
"""The edges of the plot."""
_MARGIN, _LEGEND_TOP = 24, 516
_LEAST_LUCK = 0.1
"""Smaller changes are within the noise of the coach's estimates, and only bend the line."""
_MOST_TOLD = 5
_BADGE = 24
_WAYS = (1j, -0.7 + 0.7j, -1, 0.7 + 0.7j, 1, 0.7 - 0.7j, -0.7 - 0.7j)
"""The directions from a mistake in which its badge may stand, best first."""


class Cause(Enum):
    MISTAKE = auto()
    BAD_LUCK = auto()
    GOOD_LUCK = auto()


_INKS = {Cause.MISTAKE: Ink.MISTAKE, Cause.BAD_LUCK: Ink.SELECTED, Cause.GOOD_LUCK: Ink.GOLD}
_MOST_SWINGS = {Cause.MISTAKE: 6, Cause.BAD_LUCK: 3, Cause.GOOD_LUCK: 3}


_TITLES = {
    Goal.WIN: later("Your chance of winning"),
    Goal.DOLLARS: later("Your expected result"),
    Goal.MOVES: later("Expected length of your win"),
}
_SUMMARIES = {
    Goal.WIN: later(
        "A graph of your chance of winning, from {first} at the start to {last} at the end."
    ),
    Goal.DOLLARS: later(
        "A graph of your expected result, from {first} at the start to {last} at the end."
    ),
    Goal.MOVES: later(
        "A graph of the moves that your win was expected to take, "
        "from {first} at the start to {last} at the end."
    ),
}


class Scale(NamedTuple):
    """What the graph measures, and its figures at heights 0 and 1."""

    goal: Goal = Goal.WIN
    bottom: float = 0
    top: float = 1

    def height(self, figure: float) -> float:
        return (figure - self.bottom) / (self.top - self.bottom)

    def label(self, height: float) -> str:
        figure = self.bottom + height * (self.top - self.bottom)
        if self.goal is Goal.WIN:
            return percent(figure)
        return dollars(round(figure)) if self.goal is Goal.DOLLARS else number(round(figure))


@dataclass(frozen=True, slots=True)
class OddsPicture:
    decisions: Sequence[Decision]
    final: float
    """The height after the last decision."""
    numbered: Sequence[int] = ()
    """Indices into `decisions`, which are numbered from 1 in this order.

    One that is no mistake lost the game by bad luck.
    """
    current: int | None = None
    """The one of `numbered` to ring."""
    moves: int = 0
    """The length of the game."""
    scale: Scale = field(default_factory=Scale)
    good_luck: bool = True
    """Whether a rise is luck. On a deal that was picked to be kind, it is not."""

    def after(self, index: int) -> float:
        """The height at which the next decision was met."""
        return self.decisions[index + 1].best if index + 1 < len(self.decisions) else self.final

    @property
    def first(self) -> float:
        return self.decisions[0].best if self.decisions else self.final


class Swing(NamedTuple):
    """A sharp change in the line."""

    cause: Cause
    decision: int
    """The index of the decision that made it, or that it followed."""
    before: float
    after: float


class _Badge(NamedTuple):
    x: int
    y: int
    ink: Ink
    is_ringed: bool


class OddsWords(NamedTuple):
    title: str
    causes: dict[Cause, str]
    levels: tuple[str, ...]
    """The labels of the bottom, the middle and the top."""
    first_move: str
    last_move: str


def odds_words(graph: OddsPicture) -> OddsWords:
    causes = {Cause.MISTAKE: say("Mistake"), Cause.BAD_LUCK: say("Bad luck")}
    if graph.good_luck:
        causes[Cause.GOOD_LUCK] = say("Good luck")
    last = say("Move {number}", number=graph.moves) if graph.moves else ""
    levels = tuple(map(graph.scale.label, (0, 0.5, 1)))
    # Translators: Under the left end of a graph of the whole game.
    return OddsWords(say(_TITLES[graph.scale.goal]), causes, levels, say("Start"), last)


def swings(graph: OddsPicture) -> list[Swing]:
    """The numbered mistakes and the few largest changes of each cause, in the game's order."""
    found = []
    for index, decision in enumerate(graph.decisions):
        if decision.is_mistake:
            found.append(Swing(Cause.MISTAKE, index, decision.best, decision.taken))
        then = graph.after(index)
        if decision.cards_showed and abs(then - decision.taken) >= _LEAST_LUCK:
            if then < decision.taken:
                found.append(Swing(Cause.BAD_LUCK, index, decision.taken, then))
            elif graph.good_luck:
                found.append(Swing(Cause.GOOD_LUCK, index, decision.taken, then))
    kept = {s for s in found if s.cause is Cause.MISTAKE and s.decision in graph.numbered}
    for cause, most in _MOST_SWINGS.items():
        kept.update(nlargest(most, (swing for swing in found if swing.cause is cause), _size))
    return [swing for swing in found if swing in kept]


def _size(swing: Swing) -> float:
    return abs(swing.after - swing.before)


def describe_odds(graph: OddsPicture) -> str:
    """The numbered moments, and the largest stroke of each kind of luck."""
    label = graph.scale.label
    summary = _SUMMARIES[graph.scale.goal]
    sentences = [say(summary, first=label(graph.first), last=label(graph.final))]

    def fields(index: int, before: float, after: float) -> dict[str, str]:
        move = number(graph.decisions[index].move + 1)
        return {"move": move, "before": label(before), "after": label(after)}

    for index in graph.numbered[:_MOST_TOLD]:
        decision = graph.decisions[index]
        told = fields(index, decision.best, decision.taken)
        if decision.is_mistake and graph.scale.goal is Goal.MOVES:
            # It may have cost chances and not moves, which this graph does not show.
            sentences.append(say("A mistake at move {move}.", move=told["move"]))
        elif decision.is_mistake:
            sentences.append(say("A mistake at move {move}: {before} to {after}.", **told))
        else:
            sentences.append(say("Bad luck lost the game at move {move}.", move=told["move"]))
    largest = {swing.cause: swing for swing in sorted(swings(graph), key=_size)}
    if bad := largest.get(Cause.BAD_LUCK):
        told = fields(bad.decision, bad.before, bad.after)
        sentences.append(say("Worst luck, after move {move}: {before} to {after}.", **told))
    if good := largest.get(Cause.GOOD_LUCK):
        told = fields(good.decision, good.before, good.after)
        sentences.append(say("Best luck, after move {move}: {before} to {after}.", **told))
    return " ".join(sentences)


def render_odds(graph: OddsPicture, look: Look, words: OddsWords) -> bytes:
    picture, decisions = Image.new("L", (WIDTH, HEIGHT), Ink.TRAY), graph.decisions
    moves = [decision.move for decision in decisions]
    moves.append(max(graph.moves, *[move + 1 for move in moves], 1))

    def x_of(index: int, luck: bool = False) -> int:
        """A decision stands at its move, and its luck halfway to the next."""
        move = (moves[index] + moves[index + 1]) / 2 if luck else moves[index]
        return round(_LEFT + (_RIGHT - _LEFT) * (move + 0.5) / (moves[-1] + 0.5))

    line: list[Point] = [(_LEFT, _y(graph.first))]
    for index, decision in enumerate(decisions):
        then = graph.after(index)
        line += [(x_of(index), _y(height)) for height in (decision.best, decision.taken)]
        if abs(then - decision.taken) >= _LEAST_LUCK:
            line += [(x_of(index, luck=True), _y(height)) for height in (decision.taken, then)]
    line.append((_RIGHT, _y(graph.final)))

    picture.paste(Ink.SHADE, (_LEFT, _TOP, _RIGHT, _BOTTOM))
    solid([*line, (_RIGHT, _BOTTOM), (_LEFT, _BOTTOM)]).paint(picture, Ink.FELT)
    _draw_axes(picture, words)
    stroke(5, line).paint(picture, Ink.CHALK)
    mistakes_last = sorted(swings(graph), key=lambda swing: swing.cause is Cause.MISTAKE)
    for cause, index, before, after in mistakes_last:
        _draw_swing(picture, cause, x_of(index, cause is not Cause.MISTAKE), _y(before), _y(after))
    badges = [
        _Badge(
            x_of(index),
            _y(decisions[index].taken),
            _INKS[Cause.MISTAKE if decisions[index].is_mistake else Cause.BAD_LUCK],
            index == graph.current,
        )
        for index in graph.numbered
    ]
    _draw_numbers(picture, badges, line)
    _draw_legend(picture, words)
    return encode_png(picture, look)


def _y(odds: float) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * min(max(odds, 0), 1))


def _draw_axes(picture: Image.Image, words: OddsWords) -> None:
    title = lettering(words.title, 40, "ls", room=WIDTH - 2 * _MARGIN)
    title.paint(picture, Ink.CHALK, _MARGIN, 54)
    for odds, label in zip((0, 0.5, 1), words.levels, strict=True):
        y = _y(odds)
        picture.paste(Ink.FAINT, (_LEFT, y - 1, _RIGHT, y + 1))
        lettering(label, 32, "rm", "Medium", room=96).paint(picture, Ink.CHALK, _LEFT - 16, y)
    for label, anchor, x in ((words.first_move, "ls", _LEFT), (words.last_move, "rs", _RIGHT)):
        lettering(label, 30, anchor, "Medium", room=300).paint(picture, Ink.CHALK, x, _BOTTOM + 56)


def _draw_swing(picture: Image.Image, cause: Cause, x: int, start: int, end: int) -> None:
    ink = _INKS[cause]
    if cause is Cause.MISTAKE:
        stroke(14, [(x, start), (x, end)]).paint(picture, ink)
        return
    down = 1 if end > start else -1
    stroke(6, [(x, start), (x, end - 12 * down)]).paint(picture, ink)
    _arrowhead(down).paint(picture, ink, x, end)


def _draw_numbers(picture: Image.Image, badges: list[_Badge], line: list[Point]) -> None:
    """Each badge stands near its point, clear of the line and of the other badges."""
    inked = {
        complex(x // 8 * 8, y)
        for (x, start), (_, end) in pairwise(line)
        for y in range(int(min(start, end)) // 8 * 8, int(max(start, end)) + 1, 8)
    }
    taken: list[complex] = []
    for x, y, ink, _ in badges:
        free = (
            spot
            for reach in range(_BADGE + 16, 200, 8)
            for spot in (complex(x, y) + reach * way for way in _WAYS)
            if _LEFT + _BADGE <= spot.real <= _RIGHT and _TOP <= spot.imag <= _BOTTOM
            if all(abs(spot - other) > 2 * _BADGE + 8 for other in taken)
            if all(abs(spot - point) > _BADGE + 10 for point in inked)
        )
        taken.append(next(free, complex(x, y)))
        stroke(4, [(x, y), (taken[-1].real, taken[-1].imag)]).paint(picture, ink)
    for place, (spot, badge) in enumerate(zip(taken, badges, strict=True)):
        centre = round(spot.real), round(spot.imag)
        if badge.is_ringed:
            solid(circle(0, 0, _BADGE + 7)).paint(picture, Ink.CHALK, *centre)
        solid(circle(0, 0, _BADGE + 2)).paint(picture, Ink.LINE, *centre)
        solid(circle(0, 0, _BADGE)).paint(picture, badge.ink, *centre)
        lettering(str(place + 1), 36, "mm").paint(picture, Ink.LINE, *centre)


def _draw_legend(picture: Image.Image, words: OddsWords) -> None:
    picture.paste(Ink.FELT, (0, _LEGEND_TOP, WIDTH, HEIGHT))
    room, top, bottom = (WIDTH - 2 * _MARGIN) // 3, _LEGEND_TOP + 24, HEIGHT - 22
    for place, (cause, label) in enumerate(words.causes.items()):
        x = _MARGIN + place * room + 16
        ends = (bottom, top - 3) if cause is Cause.GOOD_LUCK else (top, bottom)
        _draw_swing(picture, cause, x, *ends)
        name = lettering(label, 34, "ls", "Medium", room=room - 52)
        name.paint(picture, Ink.CHALK, x + 26, bottom - 7)


@cache
def _arrowhead(down: int) -> Stencil:
    """Its tip is at the origin."""
    return solid(placed(path("M0 3 L-14 -19 L14 -19"), 0, 0, turn=0 if down > 0 else 180))
