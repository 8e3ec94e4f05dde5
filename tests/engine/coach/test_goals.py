from dataclasses import replace
from statistics import mean, median

import pytest

from benchmarks.plain_player import play_plainly
from engine.coach import advise, best_line, forecast_after, play
from engine.coach.thrift import price
from engine.knowledge import Knowledge
from engine.moves import DRAW, parse_line
from engine.play.advice import Advice, Forecast
from engine.play.goals import Goal
from tests import referee
from tests.engine.coach.games import along, coached, knowing, swapped
from tests.known import RULE_SETS, dealt

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=str)
other_goals = pytest.mark.parametrize("goal", [Goal.DOLLARS, Goal.MOVES])
DEAD = "1: {} | 2: 2D | 3: 2H | 4: 2S | 5: 4C | 6: 4D | 7: 4H | stock: 9C 9D 9H {}"


def table_after(number, rules, moves):
    return referee.replay(referee.deal(number), rules.draw, rules.passes, list(map(str, moves)))


@each_rule_set
def test_for_dollars_it_leaves_no_card_for_the_plain_player_to_bank(rules):
    for number in range(1, 16):
        game = play(dealt(number, rules.draw, rules.passes), Goal.DOLLARS, samples=0)
        table = table_after(number, rules, game.moves)
        result = table.dollars
        play_plainly(table)
        assert table.dollars <= result, number


@each_rule_set
def test_with_no_win_it_banks_what_it_can_and_then_gives_the_result(rules):
    knowledge = knowing(DEAD.format("6S", "AC"), rules.draw, rules.passes)
    assert not advise(knowledge).options
    advice = advise(knowledge, Goal.DOLLARS)
    assert [move for move in advice.line if move != DRAW] == list(parse_line("AC-F"))
    assert (advice.odds, advice.forecast.dollars) == (0, pytest.approx(-47))
    after = Knowledge.of(knowledge.imagined().play_all(advice.line), knowledge.seen)
    assert advise(after, Goal.DOLLARS) == Advice(Forecast(0, 1 / 52, dollars=-47))


def test_for_moves_it_is_quicker_than_the_plain_player_and_wins_more():
    rules, saved, wins, plain_wins = RULE_SETS[0], [], 0, 0
    assert (rules.draw, rules.passes) == (1, 0)
    for number in range(1, 61):
        game, table = play(dealt(number), Goal.MOVES, samples=0), table_after(number, rules, ())
        plain = play_plainly(table)
        assert table_after(number, rules, game.moves).won == game.won
        wins, plain_wins = wins + game.won, plain_wins + table.won
        if game.won and table.won:
            saved.append(len(plain) - len(game.moves))
    assert wins > plain_wins
    assert median(saved) >= 3


@pytest.mark.parametrize("draw", [1, 3])
def test_the_moves_that_it_expects_are_about_those_that_it_takes(draw):
    games = [play(dealt(number, draw), Goal.MOVES, samples=0) for number in range(1, 31)]
    errors = [game.forecasts[0].moves - len(game.moves) for game in games if game.won]
    assert abs(mean(errors)) < 10


@other_goals
@each_rule_set
def test_no_goal_lets_it_see_a_hidden_card(rules, goal):
    board = dealt(1, rules.draw, rules.passes)
    game, one, other = play(board, goal, samples=0), board.down[6][0], board.down[5][0]
    blind = sum({one, other} <= set(k.unseen()) for _, k in along(board, game.moves))
    assert blind > 5
    assert play(swapped(board, one, other), goal, samples=0).moves[:blind] == game.moves[:blind]


@other_goals
@each_rule_set
def test_options_are_legal_and_in_the_order_of_the_goal(rules, goal):
    start, game = coached(2, rules.draw, rules.passes)
    for board, knowledge in list(along(start, game.moves))[:45:9]:
        advice = advise(knowledge, goal, samples=20)
        worths = [option.forecast.worth for option in advice.options]
        assert worths == sorted(worths, reverse=True)
        for option in advice.options:
            board.play_all(option.moves)
            forecast = option.forecast
            assert (forecast.dollars is None) == (goal is Goal.MOVES)
            assert goal is Goal.DOLLARS or forecast.moves >= 52 - board.cards_home
        if advice.options:
            after = forecast_after(knowledge, advice.line, goal, samples=20)
            assert after.worth == pytest.approx(advice.forecast.worth, abs=0.03)


def test_a_sure_win_is_worth_every_dollar_and_its_own_length():
    knowledge = Knowledge.of(dealt(1), seen=-1)
    assert advise(knowledge, Goal.DOLLARS).forecast.dollars == 208
    advice = advise(knowledge, Goal.MOVES)
    assert advice.forecast.moves == pytest.approx(len(advice.line))


def test_seeds_vary_a_game_for_moves_and_each_repeats():
    games = [play(dealt(1), Goal.MOVES, samples=0, seed=seed).moves for seed in (1, 2, 3, 4, 1)]
    assert games[0] == games[-1]
    assert len(set(games)) > 1
    first = best_line(Knowledge.of(dealt(1)), Goal.MOVES, samples=0, seed=1)
    assert first == games[0][: len(first)] != ()


def test_a_recycle_is_priced_by_the_points_that_it_would_really_cost():
    board = dealt(1).play_all([DRAW] * 24)
    assert price(replace(board, points=100), (DRAW,)) > 10 * price(board, (DRAW,)) > 0
