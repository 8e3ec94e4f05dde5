import random

import pytest

from engine.game import Game
from engine.knowledge import shown_by
from engine.moves import DRAW
from engine.play.finishing import simple_finish
from engine.play.goals import Goal
from engine.play.offers import offers
from engine.play.taps import next_playable, play_tap
from engine.review.steps import steps_in
from tests.bot.world import WIN
from tests.known import RULE_SETS, dealt


def choices_in(start, game, goal=Goal.WIN):
    return [step for step in steps_in(start, game, goal) if step.is_a_choice]


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_steps_are_the_whole_game_and_none_knows_a_card_too_soon(rules):
    start = board = dealt(5, rules.draw, rules.passes)
    dice, line, seen = random.Random(1), [], [shown_by(start)]
    while len(line) < 300 and (moves := board.legal_moves()):
        line.append(dice.choice(moves))
        board = board.play(line[-1])
        seen.append(shown_by(board))
    steps = list(steps_in(start, Game(start).play(line), Goal.WIN))
    assert [move for step in steps for move in step.moves] == line
    for step in steps:
        assert step.knowledge.seen == seen[step.index] == seen[step.index + len(step.moves) - 1]


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_no_move_that_the_bot_added_to_a_tap_is_a_choice(rules):
    start = dealt(5, rules.draw, rules.passes)
    game, by_bot = Game(start), set()
    for _ in range(25):
        featured = offers(game.knowledge()).featured
        if not (featured or game.board.can_draw):
            break
        chosen = featured[0] if featured else (DRAW,)
        made, game = game.moves, play_tap(game, chosen, autoplay=True, auto_turn=True)
        by_bot.update(range(made + len(chosen), game.moves))
    choices = choices_in(start, game, Goal.MOVES)
    assert by_bot
    assert choices
    assert not by_bot & {step.index + at for step in choices for at in range(len(step.moves))}


def test_next_playable_is_one_choice_where_drawing_by_hand_is_one_a_draw():
    start = dealt(5, passes=1)
    game = Game(start)
    while len(draws := next_playable(game)) < 2:
        game = game.play(draws)
    by_hand = game
    for draw in draws:
        by_hand = by_hand.play([draw])
    so_far = len(choices_in(start, game))
    assert len(choices_in(start, game.play(draws))) == so_far + 1
    assert len(choices_in(start, by_hand)) == so_far + len(draws)


def test_auto_complete_makes_no_choice():
    start = dealt(1)
    end = next(at for at in range(len(WIN)) if not any(start.play_all(WIN[:at]).down))
    game = Game(start).play(WIN[:end])
    finished = game.play(simple_finish(game.board))
    assert finished.board.won
    assert choices_in(start, finished, Goal.MOVES) == choices_in(start, game, Goal.MOVES)


def test_a_free_draw_is_a_choice_only_where_moves_count():
    game = Game(dealt(1)).play([DRAW])
    assert not choices_in(dealt(1), game)
    assert choices_in(dealt(1), game, Goal.MOVES)


def test_a_card_seen_and_taken_back_is_known_only_from_then_on():
    start = dealt(1)
    game = Game(start).play([DRAW]).play([DRAW]).undo().play([DRAW])
    first, second = steps_in(start, game, Goal.WIN)
    assert first.knowledge.stock[:2] == (None, None)
    assert second.knowledge.stock[:2] == (start.stock[1], None)
