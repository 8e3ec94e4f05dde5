"""Games in motion: the replay of a whole game, and auto-complete's cards going home."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from engine.cards import KING, Card
from engine.knowledge import Knowledge
from engine.moves import COLUMNS, HOME, Move
from renderer.board.layout import HOME_ORDER, TOP, WIDTH, Layout, Spot
from renderer.board.picture import draw_board
from renderer.board.victory import win_picture
from renderer.canvas.gif import Frame, encode_gif
from renderer.canvas.palette import Ink
from renderer.cards import sprites
from renderer.cards.sizes import CARD_HEIGHT, CARD_WIDTH
from renderer.looks import Look

MOST_STEPS = 200
"""A longer game is thinned to this many positions, which bounds its time and its bytes."""
_MOST_FINISH_STEPS = 6
"""Nearly every won game ends in a finish, so each frame of it adds to what a game costs."""
_CARD_FRAMES = 125
"""Frames of moving cards that leave a replay, with its draws and cascade, under a megabyte."""
_PROGRESS_TOP = 152

# Milliseconds. Browsers stretch anything under 20.
_OPENING, _FLIGHT, _LANDED, _BRISK, _ENDING = 1000, 100, 260, 180, 3000
_FINISH_STEP, _CASCADE_STEP = 170, 60


def render_replay(
    positions: Sequence[Knowledge], moves: Sequence[Move], look: Look, banner: str
) -> bytes:
    """A looping GIF of a game. `moves[n]` leads from `positions[n]` to `positions[n + 1]`."""
    _check(positions, moves)
    # A row of small cards that shifts several times a second could not be read.
    layout = Layout(look.left_handed, seen_stock=False)
    return encode_gif(replay_frames(positions, moves, layout, banner), look, loop=True)


def render_finish(
    positions: Sequence[Knowledge], moves: Sequence[Move], look: Look, banner: str
) -> bytes:
    """A short GIF of the last cards going home, which plays once and rests on its end."""
    _check(positions, moves)
    return encode_gif(_finish(positions, moves, Layout.of(look), banner), look, loop=False)


def _check(positions: Sequence[Knowledge], moves: Sequence[Move]) -> None:
    if len(positions) != len(moves) + 1:
        raise ValueError(
            f"{len(moves)} moves need {len(moves) + 1} positions, not {len(positions)}."
        )


def replay_frames(
    positions: Sequence[Knowledge], moves: Sequence[Move], layout: Layout, banner: str
) -> Iterator[Frame]:
    yield draw_board(positions[0], layout), _OPENING
    flights = _steps_in_flight(moves)
    for step in _steps_to_show(moves):
        card, before, after = moves[step].card, positions[step], positions[step + 1]
        done, duration = (step + 1) / len(moves), _BRISK
        if card and step in flights:
            yield _with_progress(_midway(before, after, card, layout), done), _FLIGHT
            duration = _LANDED
        yield _with_progress(draw_board(after, layout), done), duration
    if positions[-1].won:
        yield from _cascade(positions[-1], layout)
    yield _resting(positions[-1], layout, banner), _ENDING


def _steps_to_show(moves: Sequence[Move]) -> list[int]:
    """At most `MOST_STEPS` of them, with the last. Draws are the first to be left out."""
    earlier = range(len(moves) - 1)
    cards = _spread([step for step in earlier if moves[step].card], MOST_STEPS - 1)
    draws = _spread([step for step in earlier if not moves[step].card], MOST_STEPS - 1 - len(cards))
    return [*sorted(cards + draws), len(moves) - 1] if moves else []


def _steps_in_flight(moves: Sequence[Move]) -> set[int]:
    """The moves that are shown on their way, which more than doubles their bytes.

    A longer game can afford fewer. Moves to a column come first, as the eye can guess where
    a card going home will land.
    """
    if len(moves) > MOST_STEPS:
        return set()
    steps = [step for step, move in enumerate(moves) if move.card]
    steps.sort(key=lambda step: moves[step].to == HOME)
    return set(steps[: max(0, _CARD_FRAMES - len(steps))])


def _spread(steps: list[int], most: int) -> list[int]:
    count = min(len(steps), most)
    return [steps[n * len(steps) // count] for n in range(count)]


def _with_progress(picture: Image.Image, done: float) -> Image.Image:
    picture.paste(Ink.GOLD, (0, _PROGRESS_TOP, round(WIDTH * done), _PROGRESS_TOP + 4))
    return picture


def _resting(knowledge: Knowledge, layout: Layout, banner: str) -> Image.Image:
    return win_picture(layout, banner) if knowledge.won else draw_board(knowledge, layout)


def _midway(before: Knowledge, after: Knowledge, card: Card, layout: Layout) -> Image.Image:
    starts, ends = layout.spots(before), layout.spots(after)
    pile, up = ends[card].pile, list(after.up)
    run: tuple[Card, ...] = (card,)
    if pile in COLUMNS:
        at = up[pile].index(card)
        up[pile], run = up[pile][:at], up[pile][at:]
    lifted = replace(after, up=tuple(up), home=before.home if pile == HOME else after.home)
    picture = draw_board(lifted, layout)
    for flier in run:
        _fly(picture, flier, starts[flier], ends[flier][1:3], 0.6)
    return picture


def _fly(picture: Image.Image, card: Card, start: Spot, end: tuple[int, int], done: float) -> None:
    x, y = start.x + (end[0] - start.x) * done, start.y + (end[1] - start.y) * done
    _stamp(picture, card, x, y)


def _stamp(picture: Image.Image, card: Card, x: float, y: float) -> None:
    picture.paste(sprites.face(card, Ink.FELT), (round(x), round(y)), sprites.silhouette())


def _finish(
    positions: Sequence[Knowledge], moves: Sequence[Move], layout: Layout, banner: str
) -> Iterator[Frame]:
    """Each frame sends a handful of cards home, and shows the first of them in the air."""
    yield draw_board(positions[0], layout), _FINISH_STEP
    homing = [(step, card) for step, (card, to) in enumerate(moves) if card and to == HOME]
    together = max(1, math.ceil(len(homing) / _MOST_FINISH_STEPS))
    for first in range(0, len(homing), together):
        handful = homing[first : first + together]
        (step, card), (last_step, _) = handful[0], handful[-1]
        picture = draw_board(replace(positions[last_step + 1], home=positions[step].home), layout)
        start = layout.spots(positions[step])[card]
        _fly(picture, card, start, (layout.home_x(card.suit), TOP), 0.6)
        yield picture, _FINISH_STEP
    yield _resting(positions[-1], layout, banner), _ENDING


def _cascade(won: Knowledge, layout: Layout) -> Iterator[Frame]:
    """The Kings spring from home one after another, and bounce away leaving trails."""
    picture = draw_board(won, layout)
    away = 1 if layout.left_handed else -1
    for suit, speed in zip(HOME_ORDER, (13, 19, -10, 26), strict=True):
        trail = list(_bounces(layout.home_x(suit), away * speed, layout.height))
        for first in range(0, len(trail), 4):
            picture = picture.copy()
            for x, y in trail[first : first + 4]:
                _stamp(picture, Card.of(KING, suit), x, y)
            yield picture, _CASCADE_STEP


def _bounces(x: float, across: float, height: int) -> Iterator[tuple[float, float]]:
    y, down, floor = float(TOP), 0.0, height - CARD_HEIGHT
    while -CARD_WIDTH < x < WIDTH:
        down += 4.5
        x, y = x + across, y + down
        if y > floor:
            y, down = floor, -0.8 * down
        yield x, y
