"""A finished game, decision by decision, judged on what the player had seen at the time.

The coach is passed in, so importing this module does not import numba.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.board import Board
from engine.game import Game
from engine.knowledge import CardSet, Knowledge, shown_by
from engine.moves import DRAW, HOME, Line, Move
from engine.play.advice import Advice, Option
from engine.review.turning_point import Clock, can_be_reversed

LEAST_MISTAKE = 0.04
"""A smaller loss of odds is within the error of the coach's own estimates."""
_MOST_DRAWS = 50
"""Two rounds of the stock reach every card that can be reached."""

Advise = Callable[[Knowledge, float], Advice]
OddsAfter = Callable[[Knowledge, Line, float], float]
"""Each is given the seconds that it may take."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that could not be reversed or that showed a new card, with the draws up to it."""

    index: int
    """How many moves had been made before it."""
    knowledge: Knowledge
    moves: Line
    shows_a_card: bool


@dataclass(frozen=True, slots=True)
class Judged:
    """The fall from `best` to `taken` was the player's doing, and the change after it was luck."""

    choice: Choice
    best: float
    taken: float
    after: float
    """The odds once any new card had been seen."""
    advised: Option | None
    """The coach's own choice, unless it saw no chance."""
    mattered: bool
    """Whether there was a mistake to be made."""

    @property
    def loss(self) -> float:
        return self.best - self.taken

    @property
    def is_mistake(self) -> bool:
        return self.loss >= LEAST_MISTAKE


def choices_in(start: Board, game: Game) -> list[Choice]:
    """However long the game, there are at most a few hundred."""
    choices: list[Choice] = []
    draws: list[tuple[int, Board, CardSet]] = []
    """Those since the last choice or card move, each with its index and what was known."""

    def choose(steps: list[tuple[int, Board, CardSet]], last: Move, shows: bool) -> None:
        index, board, known = steps[0]
        moves = (*[DRAW] * (len(steps) - 1), last)
        choices.append(Choice(index, Knowledge.of(board, known), moves, shows))

    board = start
    for index, (move, known) in enumerate(_moves_and_knowledge(game)):
        step, after = (index, board, known), board.play(move)
        shows = bool(shown_by(after) & ~(known | shown_by(board)))
        if move.card in board.waste or (move == DRAW and shows):
            choose([*draws, step], move, shows)
            draws = []
        elif move == DRAW and len(draws) < _MOST_DRAWS:
            draws.append(step)
        else:
            if not all(can_be_reversed(before, DRAW) for _, before, _ in draws):
                choose(draws, DRAW, False)
            if move != DRAW and not can_be_reversed(board, move):
                choose([step], move, shows)
            draws = [step] if move == DRAW else []
        board = after
    if not all(can_be_reversed(before, DRAW) for _, before, _ in draws):
        choose(draws, DRAW, False)
    return choices


def judge(
    choices: Sequence[Choice],
    final: float,
    advise: Advise,
    odds_after: OddsAfter,
    seconds: float,
    clock: Clock,
) -> list[Judged]:
    """`final` is the odds at the end. The choices share `seconds`, whatever their number."""
    deadline, judged, following = clock() + seconds, [], final
    for left, choice in reversed(list(enumerate(choices, 1))):
        share = max(deadline - clock(), 0) / left
        found = _judge(choice, following, advise, odds_after, share)
        if not choice.shows_a_card:
            # With no new card there is no luck: what differs is the coach's error, and the later
            # estimate is the better one.
            loss = min(found.loss, max(found.best - following, 0))
            found = replace(found, best=min(following + loss, 1), taken=following)
        judged.append(found)
        following = found.best
    return judged[::-1]


def _judge(
    choice: Choice, after: float, advise: Advise, odds_after: OddsAfter, seconds: float
) -> Judged:
    advice = advise(choice.knowledge, seconds * 2 / 3)
    if not advice.options:
        return Judged(choice, 0, 0, after, None, mattered=False)
    same = (option for option in advice.options if _gist(option.moves) == _gist(choice.moves))
    if option := next(same, None):
        taken = option.odds
    else:
        taken = min(odds_after(choice.knowledge, choice.moves, seconds / 3), advice.odds)
    mattered = advice.odds - min(taken, advice.options[-1].odds) >= LEAST_MISTAKE
    return Judged(choice, advice.odds, taken, after, advice.options[0], mattered)


def _gist(moves: Line) -> tuple[object, ...]:
    """Which of two alike columns a card goes to, and how it is prepared for, makes no odds."""
    return moves.count(DRAW), moves[-1].card, moves[-1].to == HOME


def _moves_and_knowledge(game: Game) -> Iterator[tuple[Move, CardSet]]:
    for tap, known in zip(game.taps(), game.recalled_at_taps(), strict=True):
        yield from ((move, known) for move in tap)
