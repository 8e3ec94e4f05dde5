from dataclasses import replace

import pytest
from PIL import ImageSequence

from engine.game import MAX_ACTIONS
from engine.knowledge import Knowledge
from renderer.board import layout
from renderer.board.animation import MOST_STEPS
from renderer.board.layout import Layout
from renderer.looks import Look, Theme
from renderer.requests import FinishFilm, ReplayFilm, draw
from tests.known import WINS, dealt
from tests.renderer.scenes import (
    FOUR_RUNS,
    FOUR_RUNS_HOME,
    board_png,
    long_win,
    opened,
    positions_of,
    wander,
    win,
)

PROGRESS_BAR = (0, 152, layout.WIDTH, 156)
LOOK = Look(Theme.WINE, four_colour=True, left_handed=True, seen_stock=False)


def render_replay(positions, moves, look=LOOK):
    return draw(ReplayFilm(positions, moves), look)


def render_finish(positions, moves, look=LOOK):
    return draw(FinishFilm(positions, moves), look)


def digest(picture):
    picture = picture.convert("RGB")
    picture.paste(0, PROGRESS_BAR)
    return hash(picture.tobytes())


def frames(gif):
    return [digest(frame) for frame in ImageSequence.Iterator(opened(gif))]


def still(position, look=LOOK):
    return digest(opened(board_png(position, look)))


@pytest.mark.parametrize("cards", [1, 3])
def test_a_replay_shows_every_position_in_order_and_loops(cards):
    start = dealt(2, cards)
    moves = wander(start, 30, seed=cards)
    positions = positions_of(start, moves)
    gif = render_replay(positions, moves, LOOK)
    shown = frames(gif)
    remaining = iter(shown)
    assert all(still(position) in remaining for position in positions)
    assert len(shown) == len(positions) + sum(move.card is not None for move in moves) + 1
    assert shown[-1] == still(positions[-1])
    assert opened(gif).info["loop"] == 0


def test_a_won_replay_ends_in_a_cascade_and_then_the_win_picture():
    start, moves = win(WINS[0])
    positions = positions_of(start, moves)
    shown = frames(render_replay(positions[-2:], moves[-1:], LOOK))
    assert len(set(shown)) > 20
    assert shown[-1] == still(positions[-1])


@pytest.mark.parametrize("row", [WINS[0], WINS[-1]], ids=lambda row: row["deal"])
def test_a_replay_of_150_moves_is_under_a_megabyte(row):
    start, moves = long_win(150, row)
    assert len(moves) >= 149
    assert len(render_replay(positions_of(start, moves), moves)) < 1_000_000


def test_the_longest_game_is_thinned_to_a_minute_and_fits_an_upload():
    start, moves = long_win(MAX_ACTIONS)
    positions = positions_of(start, moves)
    gif = render_replay(positions, moves, LOOK)
    picture = opened(gif)
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(picture)]
    assert len(gif) < 8_000_000
    assert len(durations) > MOST_STEPS
    assert sum(durations) <= 60_000
    assert digest(picture) == still(positions[-1])


@pytest.mark.parametrize("cards", [1, 20, 42, 52])
def test_a_finish_plays_once_and_rests_on_the_win(cards):
    positions = positions_of(FOUR_RUNS, FOUR_RUNS_HOME)[-cards - 1 :]
    gif = render_finish(positions, FOUR_RUNS_HOME[-cards:], LOOK)
    shown = frames(gif)
    assert (shown[0], shown[-1]) == (still(positions[0]), still(positions[-1]))
    assert 3 <= len(shown) <= 8
    assert "loop" not in opened(gif).info
    assert opened(gif).size == (layout.WIDTH, Layout.of(LOOK).height)
    assert len(gif) < 170_000


def test_a_finish_may_draw_and_build_on_its_way():
    start, moves = win(WINS[-1])
    positions = positions_of(start, moves)
    assert frames(render_finish(positions, moves, LOOK))[-1] == still(positions[-1])


@pytest.mark.parametrize("render", [render_replay, render_finish])
def test_a_game_with_no_moves_is_its_deal(render):
    position = Knowledge.of(dealt(1))
    assert set(frames(render([position], [], LOOK))) == {still(position)}


@pytest.mark.parametrize("render", [render_replay, render_finish])
def test_positions_that_do_not_match_the_moves_are_refused(render):
    with pytest.raises(ValueError, match="52 moves need 53 positions, not 1"):
        render([Knowledge.of(FOUR_RUNS)], FOUR_RUNS_HOME)


def test_a_finish_is_the_size_of_the_board_that_it_replaces():
    look, positions = replace(LOOK, seen_stock=True), positions_of(FOUR_RUNS, FOUR_RUNS_HOME)[-3:]
    shown = frames(render_finish(positions, FOUR_RUNS_HOME[-2:], look))
    assert (shown[0], shown[-1]) == (still(positions[0], look), still(positions[-1], look))
