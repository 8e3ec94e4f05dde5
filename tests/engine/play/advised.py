"""The coach's reasons in all kinds of position, each with what `claims.py` needs to check it."""

import random
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple
from unittest.mock import patch

from engine import Board, Deal, Rules
from engine.coach import advise, options, play
from engine.knowledge import Knowledge, shown_by
from engine.play.goals import Goal
from engine.play.usefulness import useful_moves
from engine.rules import DRAWS, PASSES, Scoring
from engine.solver import solve
from tests.claims import Case

PLAYERS = ("coach", "careless", "undoing")
SETTINGS = list(product(PLAYERS, Goal, Scoring, DRAWS, PASSES))
_MOST_CARELESS_MOVES = 120


class Advised(NamedTuple):
    where: str
    knowledge: Knowledge
    case: Case
    reason: str
    is_best: bool


def reasons(first: int, samples: int, share: float) -> Iterator[Advised]:
    """From a game on each deal from `first` on, in `share` of its positions.

    Any `len(SETTINGS)` deals in a row have every player, goal and set of rules.
    """
    settings = random.Random(first).sample(SETTINGS, len(SETTINGS))
    for number in count(first):
        player, goal, scoring, draw, passes = settings[number % len(settings)]
        start = Board.deal(Deal.numbered(number), Rules(draw, passes, scoring))
        dice, where = random.Random(number), f"deal {number}, {start.rules}, {goal}, {player}"
        for knowledge in _positions(start, player, goal, dice):
            if dice.random() < share:
                yield from _advised(where, knowledge, goal, samples)


def _positions(start, player, goal, dice):
    """The undoing player is either of the others, who takes back up to 30 moves at each point."""
    is_careless = player == "careless" or (player == "undoing" and dice.random() < 0.5)
    moves = _careless_moves(start, dice) if is_careless else play(start, goal, samples=0).moves
    boards, seen = [start], shown_by(start)
    for move in moves:
        board = dice.choice(boards[-30:]) if player == "undoing" else boards[-1]
        yield Knowledge.of(board, seen)
        boards.append(boards[-1].play(move))
        seen |= shown_by(boards[-1])


def _careless_moves(board, dice):
    for _ in range(_MOST_CARELESS_MOVES):
        if not (choices := board.legal_moves() + 4 * useful_moves(board)):
            return
        move = dice.choice(choices)
        board = board.play(move)
        yield move


def _advised(where, knowledge, goal, samples):
    with patch.object(options, "reason_for", wraps=options.reason_for) as asked:
        advice = advise(knowledge, goal, samples=samples)
    sequels = {call.args[-2]: call.args[-1] for call in asked.call_args_list}
    for option in advice.options:
        sequel = sequels.get(option.moves)
        if sequel is None:
            sequel = solve(knowledge.imagined().play_all(option.moves), seconds=30).moves
        case = Case(knowledge, [*map(str, option.moves)], goal, [*map(str, sequel)])
        yield Advised(where, knowledge, case, str(option.reason), option is advice.options[0])
