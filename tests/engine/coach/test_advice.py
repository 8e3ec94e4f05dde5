import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count, permutations

import pytest

from engine import Move
from engine.coach import advise, forecast_after
from engine.knowledge import Knowledge, shown_by
from engine.moves import DRAW, HOME
from engine.play.advice import Advice, Forecast
from engine.play.usefulness import is_safe
from engine.solver import Verdict, solve
from tests.engine.coach.games import along, cards_named, coached, knowing, wandered
from tests.known import RULE_SETS, dealt

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=str)


def shown_at(board, seen, moves):
    """The indexes of the moves that show an unseen card."""
    for at, move in enumerate(moves):
        board = board.play(move)
        if shown_by(board) & ~seen:
            yield at
        seen |= shown_by(board)


@each_rule_set
def test_advice_is_legal_ordered_and_names_only_seen_cards_wherever_a_player_has_got_to(rules):
    advised = 0
    for number in range(1, 21):
        board, seen = wandered(dealt(number, rules.draw, rules.passes), 6 * number, number)
        advice = advise(Knowledge.of(board, seen), samples=20)
        if not advice.options:
            assert advice == Advice(Forecast(0, 0))
            continue
        advised += 1
        odds = [option.odds for option in advice.options]
        assert odds == sorted(odds, reverse=True)
        assert 0 < odds[-1] <= odds[0] == advice.odds <= 1
        assert len({option.moves for option in advice.options}) == len(odds)
        for option in advice.options:
            assert set(shown_at(board, seen, option.moves)) <= {len(option.moves) - 1}
            assert all(seen >> card & 1 for card in cards_named(option.reason))
            assert str(option.reason).endswith(".")
        best = advice.options[0].moves
        assert advice.line[: len(best)] == best
        assert set(shown_at(board, seen, advice.line)) <= {len(advice.line) - 1}
    assert advised >= 4


@pytest.mark.parametrize("draw", [1, 3])
def test_the_line_goes_on_past_face_down_cards_that_the_player_has_seen(draw):
    start, game = next(each for n in count(1) if (each := coached(n, draw))[1].won)
    steps = list(along(start, game.moves))
    seen = next(k.seen for _, k in steps if len(k.unseen()) <= 12)
    line = advise(Knowledge.of(start, seen), samples=40).line
    assert list(shown_at(start, seen, line)) == [len(line) - 1]
    assert sum(map(len, start.play_all(line).down)) < 20


def with_autoplay(board):
    piles = (*board.up, board.waste) if board.rules.draw == 1 else board.up
    safe = [pile[-1] for pile in piles if pile and is_safe(board, pile[-1])]
    return with_autoplay(board.play(Move(safe[0], HOME))) if safe else board


@each_rule_set
@pytest.mark.parametrize("autoplay", [False, True])
def test_following_any_options_asked_for_afresh_never_circles(rules, autoplay):
    dice, board = random.Random(1), dealt(3 + autoplay, rules.draw, rules.passes)
    seen, left = shown_by(board), None
    while options := advise(
        Knowledge.of(board, seen), samples=dice.choice([0, 20]), seed=dice.randrange(99)
    ).options:
        board = board.play_all(dice.choice([options[0]] * 3 + list(options[:3])).moves)
        seen |= shown_by(board)
        board = with_autoplay(board) if autoplay else board
        seen |= shown_by(board)
        unmoved = [*board.down, board.stock, board.waste]
        on_the_table = [up[0] for up in board.up if up and up[0].rank != 13]
        hiding_kings = [
            up for down, up in zip(board.down, board.up, strict=True) if down and up[0].rank == 13
        ]
        now = sum(map(len, unmoved)) + len(on_the_table) + len(hiding_kings) - seen.bit_count()
        assert board.won or left is None or now < left
        left = now
    assert left is not None


def test_with_two_cards_unseen_the_odds_agree_with_the_solver_on_both_deals():
    wins_met = set()
    for number in range(1, 25):
        start, game = coached(number, 3)
        late = [(b, k) for b, k in along(start, game.moves) if len(k.unseen()) == 2]
        for seed, (board, knowledge) in enumerate(late[:1] * 3):
            board, seen = wandered(board, 12 * seed, seed)
            knowledge = Knowledge.of(board, seen | knowledge.seen)
            if len(knowledge.unseen()) == 2:
                boards = map(knowledge.imagined, permutations(knowledge.unseen()))
                wins = sum(solve(b, seconds=10).verdict is Verdict.WINNABLE for b in boards)
                assert advise(knowledge).odds in [(0,), (0.5,), (0.5, 1)][wins]
                wins_met.add(wins)
    assert 2 in wins_met


def test_a_won_game_and_a_dead_one_have_no_options():
    assert advise(knowing("home: KC KD KH KS")) == Advice(Forecast(1, 1))
    dead = knowing("1: 2C | 2: 2D | 3: 2H | 4: 2S | 5: 4C | 6: 4D | 7: 4H | stock: 9C 9D 9H")
    assert None not in dead.stock
    assert advise(dead) == Advice(Forecast(0, 0))


@pytest.mark.parametrize("draw", [1, 3])
def test_with_every_card_known_the_line_is_a_sure_win(draw):
    board = dealt(1, draw)
    advice = advise(Knowledge.of(board, seen=-1))
    assert advice.odds == 1
    assert board.play_all(advice.line).won
    assert forecast_after(Knowledge.of(board, seen=-1), advice.options[0].moves).odds == 1


def midgame(number=1, draw=3):
    start, game = coached(number, draw)
    return [k for _, k in along(start, game.moves) if None not in k.stock and len(k.unseen()) > 9]


def test_a_seed_and_a_count_of_samples_give_the_same_advice_in_any_thread():
    positions = midgame()[:30:5]
    expected = [advise(knowledge, samples=60, seed=5) for knowledge in positions]
    with ThreadPoolExecutor(3) as pool:
        assert (
            list(pool.map(lambda k: advise(k, samples=60, seed=5), positions * 2)) == expected * 2
        )


def test_it_stops_when_the_clock_says_so_and_still_advises():
    knowledge, looks = midgame()[0], count()
    advice = advise(knowledge, seconds=1, clock=lambda: 10 * next(looks))
    assert advice.options
    assert next(looks) < 10
    assert advice != advise(knowledge)


@each_rule_set
def test_the_odds_after_a_move_are_on_the_scale_of_the_options(rules):
    start, game = coached(2, rules.draw, rules.passes)
    for _, knowledge in list(along(start, game.moves))[:40:8]:
        advice = advise(knowledge, samples=30)
        after_best = forecast_after(knowledge, advice.line, samples=30).odds
        assert after_best == pytest.approx(advice.odds, abs=0.02)
        for move in knowledge.imagined().legal_moves()[:3]:
            assert forecast_after(knowledge, [move], samples=30).odds <= advice.odds


def test_at_draw_three_it_looks_through_the_stock_before_committing():
    board = dealt(500_000, draw=3).play(Move.parse("AH-F"))
    assert advise(Knowledge.of(board)).line == (DRAW,)
