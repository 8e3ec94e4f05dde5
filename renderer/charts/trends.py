"""The foot of the stats picture: a player's level and accuracy, game by game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image

from engine.language import percent, say
from engine.levels import LEVELS
from renderer.canvas.paint import lettering, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.shapes import Point, circle

_HEIGHT, _MARGIN, _LABELS = 330, 24, 76
_PLOT_TOP, _PLOT_BOTTOM = 80, 266
_INKS = {1: Ink.GOLD, 3: Ink.CHALK}
_LEAST_LEVELS, _LEAST_BARS = 3, 10
"""A plot has room for at least so many, so that a first game does not fill it."""


@dataclass(frozen=True, slots=True)
class Trends:
    levels: Mapping[int, Sequence[float]] = field(default_factory=dict)
    """By draw, oldest first. 3.4 is two fifths of the way through level 3."""
    accuracies: Sequence[float] = ()

    @property
    def height(self) -> int:
        return _HEIGHT if self.levels or self.accuracies else 0


NO_TRENDS = Trends()


class TrendWords(NamedTuple):
    level: str
    draws: dict[int, str]
    accuracy: str
    shares: tuple[str, ...]
    """The labels of none, half and all."""


class _Plot(NamedTuple):
    left: int
    right: int
    top: int
    bottom: int

    def y(self, share: float) -> int:
        return round(self.bottom - (self.bottom - self.top) * share)


def trend_words(trends: Trends) -> TrendWords:
    draws = {draw: say("Draw {cards}", cards=draw) for draw in trends.levels}
    return TrendWords(say("Level"), draws, say("Accuracy"), tuple(map(percent, (0, 0.5, 1))))


def describe_trends(trends: Trends) -> list[str]:
    sentences = [
        say(
            "At draw {draw}, the level went from {first} to {last}.",
            draw=draw,
            first=_whole(heights[0]),
            last=_whole(heights[-1]),
        )
        for draw, heights in trends.levels.items()
    ]
    if trends.accuracies:
        shares = ", ".join(map(percent, trends.accuracies))
        sentences.append(say("Accuracy, oldest first: {shares}.", shares=shares))
    return sentences


def draw_trends(picture: Image.Image, top: int, trends: Trends, words: TrendWords) -> None:
    """Side by side, or either one across the whole width."""
    parts = [_draw_levels] * bool(trends.levels) + [_draw_accuracy] * bool(trends.accuracies)
    for place, draw in enumerate(parts):
        width = (picture.width - _MARGIN) // len(parts)
        left = _MARGIN + place * width
        plot = _Plot(left + _LABELS, left + width - _MARGIN, top + _PLOT_TOP, top + _PLOT_BOTTOM)
        draw(picture, plot, trends, words)


def _whole(height: float) -> int:
    return min(int(height), LEVELS[-1])


def _draw_frame(picture: Image.Image, plot: _Plot, title: str, lines: Mapping[float, str]) -> None:
    heading = lettering(title, 38, "ls", room=plot.right - plot.left + _LABELS)
    heading.paint(picture, Ink.CHALK, plot.left - _LABELS, plot.top - 30)
    picture.paste(Ink.SHADE, (plot.left, plot.top, plot.right, plot.bottom))
    for share, label in lines.items():
        y = plot.y(share)
        picture.paste(Ink.FAINT, (plot.left, y - 1, plot.right, y + 1))
        text = lettering(label, 28, "rm", "Medium", room=_LABELS - 4)
        text.paint(picture, Ink.CHALK, plot.left - 10, y)


def _draw_levels(picture: Image.Image, plot: _Plot, trends: Trends, words: TrendWords) -> None:
    """Each line spans the plot, however many games it has."""
    span = max(_LEAST_LEVELS, *(_whole(max(each)) for each in trends.levels.values()))
    marked = range(1, min(span + 1, LEVELS[-1]) + 1, 1 + span // 5)
    _draw_frame(picture, plot, words.level, {(n - 1) / span: str(n) for n in marked})
    room = (plot.right - plot.left + _LABELS) // 2
    for place, (draw, heights) in enumerate(trends.levels.items()):
        step = (plot.right - plot.left - 16) / (len(heights) - 1)
        line: list[Point] = [
            (plot.left + 4 + step * n, plot.y((h - 1) / span)) for n, h in enumerate(heights)
        ]
        stroke(6, line).paint(picture, _INKS[draw])
        solid(circle(*line[-1], 9)).paint(picture, _INKS[draw])
        key = lettering(words.draws[draw], 30, "ls", room=room - 12)
        key.paint(picture, _INKS[draw], plot.left - _LABELS + place * room, plot.bottom + 48)


def _draw_accuracy(picture: Image.Image, plot: _Plot, trends: Trends, words: TrendWords) -> None:
    _draw_frame(picture, plot, words.accuracy, dict(zip((0, 0.5, 1), words.shares, strict=True)))
    step = (plot.right - plot.left) // max(len(trends.accuracies), _LEAST_BARS)
    for place, accuracy in enumerate(trends.accuracies):
        x = plot.left + place * step
        top = min(plot.y(accuracy), plot.bottom - 4)
        picture.paste(Ink.GOLD, (x + step // 6, top, x + step - step // 6, plot.bottom))
