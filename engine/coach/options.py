"""From the ways that a search found to the options that a player is shown.

An option ends with a move that can never be reversed. A game has only so many of those, which is
why following the coach cannot circle, however its opinion changes from one look to the next.
"""

from collections.abc import Sequence
from itertools import chain

from engine.board import Board
from engine.cards import KING, Card
from engine.coach.thinking import Thought
from engine.moves import HOME, Line, Move
from engine.play.advice import Option
from engine.play.reasons import reason_for
from engine.play.usefulness import is_safe

MOST_OPTIONS = 8


def options_of(thought: Thought, board: Board, unseen: frozenset[Card]) -> tuple[Option, ...]:
    """The best option for each irreversible move, best first."""
    ways = sorted([*thought.ways, *thought.other_ways()], key=lambda way: -way.worth)
    lines = ((thought.moves(way), way) for way in ways)
    options: dict[tuple[Card | None, bool], Option] = {}
    for line, way in chain([(thought.best_line(), thought.ways[0])], lines):
        moves = first_step(board, line)
        key = moves[-1].card, moves[-1].to == HOME
        if key not in options:
            sequel = line[len(moves) :]
            reason = reason_for(board, unseen, thought.goal, moves, sequel, is_best=not options)
            options[key] = Option(moves, thought.forecast(way), reason)
        if len(options) == MOST_OPTIONS:
            break
    return tuple(options.values())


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
