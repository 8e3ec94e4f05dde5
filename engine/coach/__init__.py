"""A coach that has only the player's knowledge. Importing this package imports numba."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from engine import solver
from engine.advice import Advice, Option, Playthrough
from engine.board import Board
from engine.knowledge import Knowledge, shown_by
from engine.messages import Code, later
from engine.moves import Move

__all__ = ["advise", "odds_after", "play", "warm_up"]

SAMPLES = 12


class Reason(Code):
    OFTEN_WINS = later("This starts a win for many of the ways that the unseen cards may lie.")


def advise(
    knowledge: Knowledge,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.perf_counter,
) -> Advice:
    """The player's options, best first. It stops at `seconds` or `samples`, whichever is first."""
    if knowledge.won:
        return Advice(1.0, ())
    starts: Counter[tuple[Move, ...]] = Counter()
    tried = 0
    for board in _boards(knowledge, seconds, samples, seed, clock):
        tried += 1
        if line := _win(board):
            starts[_until_shown(knowledge, board, line)] += 1
    if not starts:
        return Advice(0.0, ())
    scale = starts.total() / tried / max(starts.values())
    options = [Option(line, n * scale, Reason.OFTEN_WINS()) for line, n in starts.most_common(4)]
    return Advice(options[0].odds, tuple(options), options[0].moves)


def odds_after(
    knowledge: Knowledge,
    moves: Sequence[Move],
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    """The odds of making `moves`, up to the first that shows an unseen card, before it is seen."""
    made = _until_shown(knowledge, knowledge.imagined(), moves)
    boards = [board.play_all(made) for board in _boards(knowledge, seconds, samples, seed, clock)]
    return sum(board.won or bool(_win(board)) for board in boards) / len(boards)


def play(board: Board, *, samples: int | None = None, seed: int = 0) -> Playthrough:
    """Follow the coach from `board` to the end, without looking or undoing."""
    moves: list[Move] = []
    seen = shown_by(board)
    while line := advise(Knowledge.of(board, seen), samples=samples, seed=seed).line:
        for move in line:
            board = board.play(move)
            seen |= shown_by(board)
        moves += line
    return Playthrough(tuple(moves), board.won)


def warm_up() -> None:
    """Compile the solver and the coach, or load them from the cache."""
    solver.warm_up()


def _boards(
    knowledge: Knowledge,
    seconds: float | None,
    samples: int | None,
    seed: int,
    clock: Callable[[], float],
) -> Iterator[Board]:
    dice, unseen, started = random.Random(seed), knowledge.unseen(), clock()
    for _ in range(min(samples or SAMPLES, SAMPLES)):
        yield knowledge.imagined(dice.sample(unseen, len(unseen)))
        if seconds is not None and clock() >= started + seconds:
            return


def _win(board: Board) -> tuple[Move, ...]:
    looks = iter(range(1000))
    return solver.solve(board, seconds=3, memory_mb=8, clock=lambda: next(looks)).moves


def _until_shown(knowledge: Knowledge, board: Board, moves: Iterable[Move]) -> tuple[Move, ...]:
    unseen, made = set(knowledge.unseen()), []
    for move in moves:
        board = board.play(move)
        made.append(move)
        if any(unseen.intersection(pile) for pile in (*board.up, board.waste)):
            break
    return tuple(made)
