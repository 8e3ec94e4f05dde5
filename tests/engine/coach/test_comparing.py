from dataclasses import replace

import pytest

from engine.coach import compare
from engine.knowledge import Knowledge
from engine.moves import DRAW, parse_line
from engine.play.goals import Goal
from engine.play.usefulness import useful_moves
from tests.bot.world import WIN
from tests.known import RULE_SETS, dealt, position


@pytest.mark.parametrize("goal", Goal)
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_better_play_is_legal_and_is_worth_more(rules, goal):
    knowledge = Knowledge.of(dealt(1, rules.draw, rules.passes))
    for move in [*useful_moves(knowledge.imagined()), DRAW]:
        found = compare(knowledge, (move,), goal, samples=0)
        assert (found.best.worth > found.taken.worth) == bool(found.better)
        assert found.better[:1] != (move,)
        knowledge.imagined().play_all(found.better)


def test_a_free_look_at_the_stock_is_never_the_better_play_but_its_gain_is_told():
    board, gains = dealt(1), []
    for move in WIN[:30]:
        if move.card:
            found = compare(Knowledge.of(board), (move,), samples=0)
            assert found.better[-1:] != (DRAW,)
            gains.append(found.look_gain)
        board = board.play(move)
    assert max(gains) > 0


def test_a_move_that_leaves_nothing_to_do_loses_to_one_that_turns_up_a_card():
    board = position("1: 9S | 2: 8H | 3: KC | 4: KS | 5: KD | 6: KH | 7: 5C | waste: 8D", passes=1)
    board = replace(board, stock=(), waste=board.stock + board.waste)
    found = compare(Knowledge.of(board), parse_line("8D-1"), samples=0)
    assert (found.better, found.taken.odds) == (parse_line("8H-1"), 0)
