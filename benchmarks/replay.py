"""What replays and auto-complete's animation cost, at the usual length and at the longest.

python -m benchmarks.replay
"""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import psutil  # type: ignore[import-untyped]
from PIL import Image, ImageSequence

from engine import Board, Move
from engine.game import MAX_ACTIONS
from engine.knowledge import Knowledge
from renderer.board.animation import replay_frames
from renderer.board.layout import Layout
from renderer.board.picture import warm_up
from renderer.canvas.palette import palette
from renderer.looks import Look, Theme
from renderer.requests import FinishFilm, ReplayFilm, draw
from tests.known import WINS, dealt
from tests.renderer import scenes

Render = Callable[[Sequence[Knowledge], Sequence[Move]], bytes]
Game = tuple[Board, Sequence[Move]]


def replay(positions: Sequence[Knowledge], moves: Sequence[Move]) -> bytes:
    return draw(ReplayFilm(positions, moves), Look())


def finish(positions: Sequence[Knowledge], moves: Sequence[Move]) -> bytes:
    return draw(FinishFilm(positions, moves), Look())


def baseline(positions: Sequence[Knowledge], moves: Sequence[Move]) -> bytes:
    """The same frames, already in one palette, through Pillow's own GIF writer."""
    pictures, durations, file = [], [], BytesIO()
    for frame, duration in replay_frames(positions, moves, Layout(False, False), "You won!"):
        pictures.append(frame.copy())
        pictures[-1].putpalette(palette(Theme.CLASSIC, False))
        durations.append(duration)
    pictures[0].save(file, "GIF", save_all=True, append_images=pictures[1:], duration=durations)
    return file.getvalue()


def measure(name: str, render: Render, games: Sequence[Game]) -> tuple[float, int, int]:
    """Prints and returns the worst of `games`: CPU seconds, bytes and the process's memory."""
    seconds, gif, memory, process = 0.0, b"", 0, psutil.Process()
    for start, moves in games:
        positions = scenes.positions_of(start, moves)
        with ThreadPoolExecutor(1) as pool:
            began = time.process_time()
            job = pool.submit(render, positions, moves)
            while not job.done():
                time.sleep(0.002)
                memory = max(memory, process.memory_info().rss)
        seconds, gif = max(seconds, time.process_time() - began), max(gif, job.result(), key=len)
    with Image.open(BytesIO(gif)) as picture:
        plays = sum(frame.info["duration"] for frame in ImageSequence.Iterator(picture)) / 1000
    print(
        f"{name:<34}{seconds:>7.2f} s{len(gif) / 1000:>7.0f} KB{plays:>6.1f} s"
        f"{memory / 1e6:>6.0f} MB"
    )
    return seconds, len(gif), memory


def main() -> int:
    warm_up()
    usual = [scenes.long_win(150, row) for row in WINS]
    longest = [scenes.long_win(MAX_ACTIONS), (dealt(1), scenes.wander(dealt(1), MAX_ACTIONS, 1))]
    endings = [(start.play_all(line[:-45]), line[-45:]) for start, line in map(scenes.win, WINS)]
    endings.append((scenes.FOUR_RUNS, scenes.FOUR_RUNS_HOME))
    print(f"{'Worst of each':<34}{'CPU':>9}{'size':>10}{'plays':>8}{'process':>9}")
    seconds, size, _ = measure(f"Replay, 150 moves ({len(usual)} games)", replay, usual)
    _, long_size, memory = measure("Replay, 5,000 moves (2 games)", replay, longest)
    measure(f"Finish ({len(endings)} endings)", finish, endings)
    measure("Replay, 150 moves (1 game)", replay, usual[:1])
    measure("The same by Pillow's writer", baseline, usual[:1])
    return 0 if seconds < 1 and size < 1e6 and long_size < 8e6 and memory < 200e6 else 1


if __name__ == "__main__":
    sys.exit(main())
