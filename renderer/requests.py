"""Everything that can be drawn, as plain values, and the one way to draw and to describe them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from engine.knowledge import Knowledge
from engine.language import say
from engine.moves import Move
from renderer.board.animation import render_finish, render_replay
from renderer.board.marks import NO_MARKS, Marks
from renderer.board.picture import render_board, render_win
from renderer.board.text import describe_position, position_in_markdown
from renderer.cards.sheet import render_sheet
from renderer.charts.odds import OddsPicture as OddsPicture
from renderer.charts.odds import Scale as Scale
from renderer.charts.odds import describe_odds, odds_words, render_odds
from renderer.charts.results import DailyResult
from renderer.charts.results import Decision as Decision
from renderer.charts.stats import describe_stats, render_stats, stats_words
from renderer.charts.trends import NO_TRENDS
from renderer.charts.trends import Trends as Trends
from renderer.looks import Look


@dataclass(frozen=True, slots=True)
class BoardPicture:
    knowledge: Knowledge
    marks: Marks = NO_MARKS
    banner: str = ""
    """For a win, in place of the usual words."""


@dataclass(frozen=True, slots=True)
class StatsPicture:
    today: date
    dailies: Mapping[date, DailyResult]
    recent: Sequence[bool]
    """Whether each of the latest games was won, oldest first."""
    trends: Trends = NO_TRENDS


@dataclass(frozen=True, slots=True)
class ReplayFilm:
    positions: Sequence[Knowledge]
    """Before the first move, and after each."""
    moves: Sequence[Move]


@dataclass(frozen=True, slots=True)
class FinishFilm:
    positions: Sequence[Knowledge]
    moves: Sequence[Move]
    banner: str = ""


@dataclass(frozen=True, slots=True)
class CardSheet:
    """The browser table's card art, laid out as `renderer.cards.sheet` describes."""


Picture = BoardPicture | StatsPicture | OddsPicture | ReplayFilm | FinishFilm | CardSheet
Job = Callable[[], bytes]

_FILE_NAMES = {
    BoardPicture: "board.png",
    StatsPicture: "stats.png",
    OddsPicture: "odds.png",
    ReplayFilm: "replay.gif",
    FinishFilm: "finish.gif",
    CardSheet: "cards.png",
}


def file_name(picture: Picture) -> str:
    return _FILE_NAMES[type(picture)]


def draw(picture: Picture, look: Look) -> bytes:
    return prepare(picture, look)()


def prepare(picture: Picture, look: Look) -> Job:
    """The work of drawing, with the picture's words already in the reader's language.

    The job can be pickled, and run by a process that has no catalogues.
    """
    match picture:
        case BoardPicture(knowledge, banner=banner) if knowledge.won:
            return partial(render_win, look, banner or say("You won!"))
        case BoardPicture(knowledge, marks):
            return partial(render_board, knowledge, look, marks)
        case StatsPicture(today, dailies, recent, trends):
            words = stats_words(today, recent, trends)
            return partial(render_stats, today, dict(dailies), recent, look, words, trends)
        case OddsPicture():
            return partial(render_odds, picture, look, odds_words(picture))
        case ReplayFilm(positions, moves):
            return partial(render_replay, positions, moves, look, say("You won!"))
        case FinishFilm(positions, moves, banner):
            return partial(render_finish, positions, moves, look, banner or say("You won!"))
        case CardSheet():
            return partial(render_sheet, look)


def describe(picture: Picture, look: Look) -> str:
    """The picture's alt text."""
    match picture:
        case BoardPicture(knowledge, marks):
            return describe_position(knowledge, marks, look.seen_stock)
        case StatsPicture(today, dailies, recent, trends):
            return describe_stats(today, dailies, recent, trends)
        case OddsPicture():
            return describe_odds(picture)
        case ReplayFilm(positions) | FinishFilm(positions):
            if positions[-1].won:
                return say("A game of Klondike, move by move, ending with a win.")
            return say(
                "A game of Klondike, move by move, ending with {home} of 52 cards home.",
                home=positions[-1].cards_home,
            )
        case CardSheet():
            return say("A deck of cards.")


def in_words(picture: Picture, look: Look) -> str:
    """What stands in the message's text where the picture cannot be shown."""
    if isinstance(picture, BoardPicture):
        return position_in_markdown(picture.knowledge, picture.marks, look.seen_stock)
    return describe(picture, look)
