"""Games in motion: the replay of a whole game, and auto-complete's cards going home."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from engine.cards import KING, Card
from engine.moves import COLUMNS, HOME, Move
from engine.view import View
from renderer import layout, sprites
from renderer.board import draw_board
from renderer.gif import Frame, encode_gif
from renderer.layout import CARD_HEIGHT, CARD_WIDTH, HEIGHT, TOP, TRAY_HEIGHT, WIDTH, Spot
from renderer.looks import DEFAULT_LOOK, Look
from renderer.palette import Ink
from renderer.victory import win_picture

MOST_STEPS = 200
"""A longer game is thinned to this many positions, which bounds its time and its bytes."""
_MOST_FINISH_STEPS = 14
_CARD_FRAMES = 125
"""Frames of moving cards that leave a replay, with its draws and cascade, under a megabyte."""

# Milliseconds. Browsers stretch anything under 20.
_OPENING, _FLIGHT, _LANDED, _BRISK, _ENDING = 1000, 100, 260, 180, 3000
_FINISH_STEP, _CASCADE_STEP = 100, 60


def render_replay(views: Sequence[View], moves: Sequence[Move], look: Look = DEFAULT_LOOK) -> bytes:
    """A looping GIF of a game. `moves[n]` leads from `views[n]` to `views[n + 1]`."""
    _check(views, moves)
    return encode_gif(_replay(views, moves, look.left_handed), look, loop=True)


def render_finish(views: Sequence[View], moves: Sequence[Move], look: Look = DEFAULT_LOOK) -> bytes:
    """A short GIF of the last cards going home, which plays once and rests on its end."""
    _check(views, moves)
    return encode_gif(_finish(views, moves, look.left_handed), look, loop=False)


def _check(views: Sequence[View], moves: Sequence[Move]) -> None:
    if len(views) != len(moves) + 1:
        raise ValueError(f"{len(moves)} moves need {len(moves) + 1} views, not {len(views)}.")


def _replay(views: Sequence[View], moves: Sequence[Move], left_handed: bool) -> Iterator[Frame]:
    yield draw_board(views[0], left_handed), _OPENING
    flights = _steps_in_flight(moves)
    for step in _steps_to_show(moves):
        card, before, after = moves[step].card, views[step], views[step + 1]
        done, duration = (step + 1) / len(moves), _BRISK
        if card and step in flights:
            yield _with_progress(_midway(before, after, card, left_handed), done), _FLIGHT
            duration = _LANDED
        yield _with_progress(draw_board(after, left_handed), done), duration
    if views[-1].won:
        yield from _cascade(views[-1], left_handed)
    yield _resting(views[-1], left_handed), _ENDING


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
    picture.paste(Ink.GOLD, (0, TRAY_HEIGHT - 4, round(WIDTH * done), TRAY_HEIGHT))
    return picture


def _resting(view: View, left_handed: bool) -> Image.Image:
    return win_picture(left_handed) if view.won else draw_board(view, left_handed)


def _midway(before: View, after: View, card: Card, left_handed: bool) -> Image.Image:
    starts, ends = layout.spots(before, left_handed), layout.spots(after, left_handed)
    pile, up = ends[card].pile, list(after.up)
    run: tuple[Card, ...] = (card,)
    if pile in COLUMNS:
        at = up[pile].index(card)
        up[pile], run = up[pile][:at], up[pile][at:]
    lifted = replace(after, up=tuple(up), home=before.home if pile == HOME else after.home)
    picture = draw_board(lifted, left_handed)
    for flier in run:
        _fly(picture, flier, starts[flier], ends[flier][1:3], 0.6)
    return picture


def _fly(picture: Image.Image, card: Card, start: Spot, end: tuple[int, int], done: float) -> None:
    x, y = start.x + (end[0] - start.x) * done, start.y + (end[1] - start.y) * done
    _stamp(picture, card, x, y)


def _stamp(picture: Image.Image, card: Card, x: float, y: float) -> None:
    picture.paste(sprites.face(card, Ink.FELT), (round(x), round(y)), sprites.silhouette())


def _finish(views: Sequence[View], moves: Sequence[Move], left_handed: bool) -> Iterator[Frame]:
    yield draw_board(views[0], left_handed), 2 * _FINISH_STEP
    homing = [(step, card) for step, (card, to) in enumerate(moves) if card and to == HOME]
    together = max(1, math.ceil(len(homing) / _MOST_FINISH_STEPS))
    for first in range(0, len(homing), together):
        flight = homing[first : first + together]
        table = replace(views[flight[-1][0] + 1], home=views[flight[0][0]].home)
        picture = draw_board(table, left_handed)
        # The more cards land in a frame, the fewer bytes are left for those in the air.
        seen = flight[: 2 if together < 4 else 1]
        for place, (step, card) in enumerate(seen):
            start = layout.spots(views[step], left_handed)[card]
            end = layout.home_x(card.suit, left_handed), TOP
            _fly(picture, card, start, end, 1 - (place + 1) / (len(seen) + 1))
        yield picture, _FINISH_STEP
    yield draw_board(views[-1], left_handed), 2 * _FINISH_STEP
    yield _resting(views[-1], left_handed), _ENDING


def _cascade(won: View, left_handed: bool) -> Iterator[Frame]:
    """The Kings spring from home one after another, and bounce away leaving trails."""
    picture = draw_board(won, left_handed)
    away = 1 if left_handed else -1
    for suit, speed in zip(layout.HOME_ORDER, (13, 19, -10, 26), strict=True):
        trail = list(_bounces(layout.home_x(suit, left_handed), away * speed))
        for first in range(0, len(trail), 4):
            picture = picture.copy()
            for x, y in trail[first : first + 4]:
                _stamp(picture, Card.of(KING, suit), x, y)
            yield picture, _CASCADE_STEP


def _bounces(x: float, across: float) -> Iterator[tuple[float, float]]:
    y, down, floor = float(TOP), 0.0, HEIGHT - CARD_HEIGHT
    while -CARD_WIDTH < x < WIDTH:
        down += 4.5
        x, y = x + across, y + down
        if y > floor:
            y, down = floor, -0.8 * down
        yield x, y
