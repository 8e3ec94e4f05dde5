import pytest
from PIL import ImageSequence

from engine.game import MAX_ACTIONS
from renderer import layout
from renderer.animation import MOST_STEPS, render_finish, render_replay
from renderer.board import render_board
from renderer.looks import Look, Theme
from tests.known import WINS, dealt
from tests.renderer.scenes import FOUR_RUNS, FOUR_RUNS_HOME, long_win, opened, views_of, wander, win

PROGRESS_BAR = (0, layout.TRAY_HEIGHT - 4, layout.WIDTH, layout.TRAY_HEIGHT)
LOOK = Look(Theme.WINE, four_colour=True, left_handed=True)


def digest(picture):
    picture = picture.convert("RGB")
    picture.paste(0, PROGRESS_BAR)
    return hash(picture.tobytes())


def frames(gif):
    return [digest(frame) for frame in ImageSequence.Iterator(opened(gif))]


def still(view, look=LOOK):
    return digest(opened(render_board(view, look)))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_replay_shows_every_position_in_order_and_loops(draw):
    start = dealt(2, draw)
    moves = wander(start, 30, seed=draw)
    views = views_of(start, moves)
    gif = render_replay(views, moves, LOOK)
    shown = frames(gif)
    remaining = iter(shown)
    assert all(still(view) in remaining for view in views)
    assert len(shown) == len(views) + sum(move.card is not None for move in moves) + 1
    assert shown[-1] == still(views[-1])
    assert opened(gif).info["loop"] == 0


def test_a_won_replay_ends_in_a_cascade_and_then_the_win_picture():
    start, moves = win(WINS[0])
    views = views_of(start, moves)
    shown = frames(render_replay(views[-2:], moves[-1:], LOOK))
    assert len(set(shown)) > 20
    assert shown[-1] == still(views[-1])


@pytest.mark.parametrize("row", [WINS[0], WINS[-1]], ids=lambda row: row["deal"])
def test_a_replay_of_150_moves_is_under_a_megabyte(row):
    start, moves = long_win(150, row)
    assert len(moves) >= 149
    assert len(render_replay(views_of(start, moves), moves)) < 1_000_000


def test_the_longest_game_is_thinned_to_a_minute_and_fits_an_upload():
    start, moves = long_win(MAX_ACTIONS)
    views = views_of(start, moves)
    gif = render_replay(views, moves, LOOK)
    picture = opened(gif)
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(picture)]
    assert len(gif) < 8_000_000
    assert len(durations) > MOST_STEPS
    assert sum(durations) <= 60_000
    assert digest(picture) == still(views[-1])


@pytest.mark.parametrize("cards", [1, 20, 42, 52])
def test_a_finish_plays_once_and_rests_on_the_win(cards):
    views = views_of(FOUR_RUNS, FOUR_RUNS_HOME)[-cards - 1 :]
    gif = render_finish(views, FOUR_RUNS_HOME[-cards:], LOOK)
    shown = frames(gif)
    assert (shown[0], shown[-1]) == (still(views[0]), still(views[-1]))
    assert 4 <= len(shown) <= 20
    assert "loop" not in opened(gif).info
    assert opened(gif).size == (layout.WIDTH, layout.HEIGHT)
    assert len(gif) < 300_000


def test_a_finish_may_draw_and_build_on_its_way():
    start, moves = win(WINS[-1])
    views = views_of(start, moves)
    assert frames(render_finish(views, moves, LOOK))[-1] == still(views[-1])


@pytest.mark.parametrize("render", [render_replay, render_finish])
def test_a_game_with_no_moves_is_its_deal(render):
    view = dealt(1).view()
    assert set(frames(render([view], [], LOOK))) == {still(view)}


@pytest.mark.parametrize("render", [render_replay, render_finish])
def test_views_that_do_not_match_the_moves_are_refused(render):
    with pytest.raises(ValueError, match="52 moves need 53 views, not 1"):
        render([FOUR_RUNS.view()], FOUR_RUNS_HOME)
