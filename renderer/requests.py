"""Everything that can be drawn, as plain values, and the one function that draws them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from engine.knowledge import Knowledge
from engine.moves import Move
from renderer.animation import render_finish, render_replay
from renderer.board import render_board
from renderer.looks import Look
from renderer.marks import NO_MARKS, Marks
from renderer.stats import DailyMark, render_stats, stats_alt_text
from renderer.text import alt_text, text_board
from renderer.words import say


@dataclass(frozen=True, slots=True)
class BoardPicture:
    knowledge: Knowledge
    marks: Marks = NO_MARKS


@dataclass(frozen=True, slots=True)
class StatsPicture:
    today: date
    dailies: Mapping[date, DailyMark]
    recent: Sequence[bool]


@dataclass(frozen=True, slots=True)
class ReplayFilm:
    positions: Sequence[Knowledge]
    """Before the first move, and after each."""
    moves: Sequence[Move]


@dataclass(frozen=True, slots=True)
class FinishFilm:
    positions: Sequence[Knowledge]
    moves: Sequence[Move]


Picture = BoardPicture | StatsPicture | ReplayFilm | FinishFilm

_FILE_NAMES = {
    BoardPicture: "board.png",
    StatsPicture: "stats.png",
    ReplayFilm: "replay.gif",
    FinishFilm: "finish.gif",
}


def file_name(picture: Picture) -> str:
    return _FILE_NAMES[type(picture)]


def draw(picture: Picture, look: Look) -> bytes:
    match picture:
        case BoardPicture(knowledge, marks):
            return render_board(knowledge.imagined().view(), look, marks)
        case StatsPicture(today, dailies, recent):
            return render_stats(today, dailies, recent, look)
        case ReplayFilm(positions, moves):
            return render_replay([each.imagined().view() for each in positions], moves, look)
        case FinishFilm(positions, moves):
            return render_finish([each.imagined().view() for each in positions], moves, look)


def describe(picture: Picture, look: Look) -> str:
    """The picture's alt text."""
    match picture:
        case BoardPicture(knowledge, marks):
            return alt_text(knowledge.imagined().view(), marks)
        case StatsPicture(today, dailies, recent):
            return stats_alt_text(today, dailies, recent)
        case ReplayFilm(positions) | FinishFilm(positions):
            if positions[-1].won:
                return say("A game of Klondike, move by move, ending with a win.")
            return say(
                "A game of Klondike, move by move, ending with {home} of 52 cards home.",
                home=positions[-1].cards_home,
            )


def in_words(picture: Picture, look: Look) -> str:
    """What stands in the message's text where the picture cannot be shown."""
    if isinstance(picture, BoardPicture):
        return text_board(picture.knowledge.imagined().view(), picture.marks)
    return describe(picture, look)
