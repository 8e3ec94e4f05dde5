import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import IllegalMove, Move
from engine.game import MAX_ACTIONS, Game
from engine.moves import DRAW
from tests.known import RULE_SETS, dealt, position


@given(st.integers(1, 500), st.sampled_from(RULE_SETS), st.randoms(use_true_random=True))
def test_undo_redo_and_restart_restore_every_position_exactly(number, rules, rng):
    start = dealt(number, rules.draw, rules.passes)
    games = [Game(start)]
    for _ in range(40):
        board, tap = games[-1].board, []
        while board.legal_moves() and (not tap or rng.random() < 0.5):
            tap.append(rng.choice(board.legal_moves()))
            board = board.play(tap[-1])
        if tap:
            games.append(games[-1].play(tap))
    game = games[-1]
    assert start.play_all(game.line()) == game.board
    assert game.moves == len(game.line())
    for earlier in reversed(games[:-1]):
        game = game.undo()
        assert (game.board, game.log) == (earlier.board, earlier.log)
    restarted = games[-1].restart()
    assert (restarted.board, restarted.log) == (start, "")
    assert (restarted.redo().board, restarted.redo().log) == (games[-1].board, games[-1].log)
    for later in games[1:]:
        game = game.redo()
        assert (game.board, game.log) == (later.board, later.log)
    assert game.undos == len(games) - 1


@pytest.mark.parametrize("left", ["KC", "KC KD", "KC KD KH"])
def test_draw_three_from_a_short_stock_repeats_after_undo(left):
    game = Game(position(f"1: KS | stock: {left} | home: QC QD QH QS", draw=3))
    drawn = game.play([DRAW])
    assert drawn.undo().board == game.board
    assert drawn.undo().play([DRAW]).board == drawn.board


def test_a_card_drawn_and_undone_cannot_be_played():
    game = Game(position("1: KS | stock: KC | home: QC QD QH QS")).play([DRAW]).undo()
    with pytest.raises(IllegalMove, match="not showing"):
        game.play([Move.parse("KC-F")])


def test_a_new_move_ends_redo():
    game = Game(dealt(1)).play([DRAW]).undo().play([Move.parse("AS-F")])
    with pytest.raises(IllegalMove, match="nothing to redo"):
        game.redo()


def test_a_game_stops_at_the_cap_and_undo_makes_room():
    game = Game(dealt(1)).play([DRAW] * (MAX_ACTIONS - 1)).play([DRAW])
    with pytest.raises(IllegalMove, match="capped at 5,000 actions"):
        game.play([DRAW])
    assert game.undo().play([DRAW]).moves == MAX_ACTIONS
