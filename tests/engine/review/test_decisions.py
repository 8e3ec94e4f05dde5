import random
from itertools import count

import pytest

from engine.game import Game
from engine.knowledge import shown_by
from engine.moves import DRAW
from engine.play.advice import Advice, Option
from engine.review.decisions import choices_in, judge
from tests.bot.world import WIN
from tests.known import RULE_SETS, dealt


def played(start, line):
    game = Game(start)
    for move in line:
        game = game.play([move])
    return game


def test_a_game_has_the_same_choices_however_its_moves_were_grouped_into_taps():
    choices = choices_in(dealt(1), played(dealt(1), WIN))
    assert choices == choices_in(dealt(1), Game(dealt(1)).play(WIN))
    assert all(WIN[c.index : c.index + len(c.moves)] == c.moves for c in choices)
    assert sum(choice.shows_a_card for choice in choices) == 21 + 24


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_long_game_has_few_choices_and_none_knows_a_card_too_soon(rules):
    start = board = dealt(5, rules.draw, rules.passes)
    dice, line, seen = random.Random(1), [], [shown_by(start)]
    while len(line) < 1500 and (moves := board.legal_moves()):
        line.append(dice.choice(moves))
        board = board.play(line[-1])
        seen.append(shown_by(board))
    choices = choices_in(start, Game(start).play(line))
    assert 0 < len(choices) < 300
    assert all(choice.knowledge.seen == seen[choice.index] for choice in choices)


def test_a_card_seen_and_taken_back_is_known_only_from_then_on():
    start = dealt(1)
    game = Game(start).play([DRAW]).play([DRAW]).undo().play([DRAW])
    first, *rest = choices_in(start, game)
    assert first.knowledge.stock[:2] == (None, None)
    assert not rest, "the second draw showed nothing new, and could be reversed"
    assert game.undo().board == start.play(DRAW)


def test_a_fall_in_the_odds_is_parted_into_the_players_doing_and_luck():
    start = dealt(1)
    choices = choices_in(start, played(start, [DRAW, DRAW]))
    other = Option(WIN[:1], 0.8, None)

    def advise(knowledge, _seconds):
        if knowledge.waste:
            return Advice(0.2, (Option((DRAW,), 0.2, None),))
        return Advice(0.8, (other,))

    first, second = judge(choices, 0.2, advise, lambda *_: 0.5, 1, lambda: 0)
    assert (first.best, first.taken, first.after, first.advised) == (0.8, 0.5, 0.2, other)
    assert (first.is_mistake, second.is_mistake, second.mattered) == (True, False, False)


def test_the_choices_share_the_time():
    ticks, given = count(), []

    def advise(_knowledge, seconds):
        given.append(seconds)
        return Advice(0, ())

    judge(choices_in(dealt(1), played(dealt(1), WIN)), 1, advise, None, 10, ticks.__next__)
    assert 0 < sum(given) <= 10
    assert given[-1] == 0
