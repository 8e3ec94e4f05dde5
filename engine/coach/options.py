"""From the ways that a search found to the options that a player is shown.

An option ends with a move that can never be reversed. A game has only so many of those, which is
why following the coach cannot circle, however its opinion changes from one look to the next.
"""

from collections.abc import Iterator, Sequence

from engine.board import Board
from engine.cards import KING, Card
from engine.coach.thinking import Thought, Way
from engine.moves import HOME, Line, Move
from engine.play.advice import Option
from engine.play.reasons import reason_for
from engine.play.usefulness import is_safe

MOST_OPTIONS = 8


def options_of(thought: Thought, board: Board, unseen: frozenset[Card]) -> tuple[Option, ...]:
    """The best option for each irreversible move, best first."""
    ways = [(way, True) for way in thought.ways] + [(way, False) for way in thought.other_ways()]
    ways.sort(key=lambda each: -each[0].worth)
    options: dict[tuple[Card | None, bool], Option] = {}
    for line, way, needed in _lines(thought, board, ways):
        moves = first_step(board, line)
        key = moves[-1].card, moves[-1].to == HOME
        if key not in options:
            reason = reason_for(board, unseen, moves, line[len(moves) :], needed)
            options[key] = Option(moves, thought.forecast(way), reason)
        if len(options) == MOST_OPTIONS:
            break
    return tuple(options.values())


def _lines(
    thought: Thought, board: Board, ways: Sequence[tuple[Way, bool]]
) -> Iterator[tuple[Line, Way, bool]]:
    """Each way's moves, the way, and whether its reveal needs its first step."""
    best, line = thought.ways[0], thought.best_line()
    first = first_step(board, line)[-1].card
    yield line, best, first in [move.card for move in thought.moves(best)]
    for way, needed in ways:
        yield thought.moves(way), way, needed


def first_step(board: Board, line: Sequence[Move]) -> Line:
    """`line` up to its first move that is irreversible and a real choice, or else all of it."""
    for made, move in enumerate(line, 1):
        if move.card is not None and _is_a_commitment(board, move.card, move.to):
            return tuple(line[:made])
        board = board.play(move)
    return tuple(line)


def _is_a_commitment(board: Board, card: Card, to: int) -> bool:
    harmless = to == HOME and is_safe(board, card)
    if card in board.waste:
        return not (harmless and board.rules.draw == 1)
    for down, up in zip(board.down, board.up, strict=True):
        if up[:1] == (card,):
            return bool(down) or not (harmless or card.rank == KING)
    return False
