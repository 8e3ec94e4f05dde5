from statistics import mean

import pytest

from benchmarks.plain_player import plain_player_wins
from engine import Rules
from engine.coach import advise, play
from engine.knowledge import Knowledge, shown_by
from tests import referee
from tests.engine.coach.games import along, coached, swapped
from tests.known import RULE_SETS, dealt

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=str)


@each_rule_set
def test_the_referee_accepts_its_games(rules):
    for number in range(1, 4):
        _, game = coached(number, rules.draw, rules.passes)
        moves = [str(move) for move in game.moves]
        assert referee.replay(referee.deal(number), rules.draw, rules.passes, moves).won == game.won


@pytest.mark.parametrize(("draw", "lead"), [(1, 20), (3, 36)])
def test_it_wins_far_more_than_a_plain_player_and_does_not_dawdle(draw, lead):
    # Each lead is a little under the usual one, to allow for a new fitting.
    deals = range(1, 101)
    wins = [game for number in deals if (game := coached(number, draw)[1]).won]
    plain_wins = sum(plain_player_wins(number, Rules(draw)) for number in deals)
    assert len(wins) - plain_wins >= lead
    assert mean(len(game.moves) for game in wins) < 175


@each_rule_set
def test_its_moves_do_not_depend_on_cards_that_it_has_not_seen(rules):
    board, game = coached(1, rules.draw, rules.passes)
    one, other = board.down[6][0], board.down[5][0]
    blind = sum({one, other} <= set(k.unseen()) for _, k in along(board, game.moves))
    assert blind > 5
    assert play(swapped(board, one, other), samples=0).moves[:blind] == game.moves[:blind]


@pytest.mark.parametrize("draw", [1, 3])
def test_it_plays_what_it_advises(draw):
    board = dealt(2, draw)
    game, moves, said, seen = play(board, samples=30), (), (), shown_by(board)
    while len((knowledge := Knowledge.of(board, seen)).unseen()) > 1:
        advice = advise(knowledge, samples=30)
        if not advice.line:
            break
        moves, said, board = (
            moves + advice.line,
            (*said, advice.forecast),
            board.play_all(advice.line),
        )
        seen |= shown_by(board)
    assert len(moves) > 20
    assert (game.moves[: len(moves)], game.forecasts[: len(said)]) == (moves, said)
