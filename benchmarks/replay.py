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
from engine.view import View
from renderer.animation import render_finish, render_replay
from renderer.board import render_board, warm_up
from tests.known import WINS, dealt
from tests.renderer import scenes

Render = Callable[[Sequence[View], Sequence[Move]], bytes]
Game = tuple[Board, Sequence[Move]]


def baseline(views: Sequence[View], moves: Sequence[Move]) -> bytes:
    """An RGB frame a move, with no flights or cascade, through Pillow's own GIF writer."""
    first, *rest = (scenes.opened(render_board(view)).convert("RGB") for view in views)
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=300)
    return file.getvalue()


def measure(name: str, render: Render, games: Sequence[Game]) -> tuple[float, int, int]:
    """Prints and returns the worst of `games`: seconds, bytes and the process's memory."""
    seconds, gif, memory, stall, process = 0.0, b"", 0, 0.0, psutil.Process()
    for start, moves in games:
        views = scenes.views_of(start, moves)
        with ThreadPoolExecutor(1) as pool:
            began = woke = time.perf_counter()
            job = pool.submit(render, views, moves)
            # This thread stands in for the event loop: it sees how long it is kept waiting.
            while not job.done():
                time.sleep(0.002)
                memory = max(memory, process.memory_info().rss)
                stall, woke = max(stall, time.perf_counter() - woke), time.perf_counter()
        seconds, gif = max(seconds, woke - began), max(gif, job.result(), key=len)
    with Image.open(BytesIO(gif)) as picture:
        plays = sum(frame.info["duration"] for frame in ImageSequence.Iterator(picture)) / 1000
    print(
        f"{name:<34}{seconds:>7.2f} s{len(gif) / 1000:>7.0f} KB{plays:>6.1f} s"
        f"{memory / 1e6:>6.0f} MB{stall * 1000:>6.0f} ms"
    )
    return seconds, len(gif), memory


def main() -> int:
    warm_up()
    usual = [scenes.long_win(150, row) for row in WINS]
    longest = [scenes.long_win(MAX_ACTIONS), (dealt(1), scenes.wander(dealt(1), MAX_ACTIONS, 1))]
    endings = [(start.play_all(line[:-45]), line[-45:]) for start, line in map(scenes.win, WINS)]
    endings.append((scenes.FOUR_RUNS, scenes.FOUR_RUNS_HOME))
    print(f"{'Worst of each':<34}{'made in':>9}{'size':>10}{'plays':>8}{'process':>9}{'stall':>9}")
    seconds, size, _ = measure(f"Replay, 150 moves ({len(usual)} games)", render_replay, usual)
    _, long_size, memory = measure("Replay, 5,000 moves (2 games)", render_replay, longest)
    measure(f"Finish ({len(endings)} endings)", render_finish, endings)
    measure("Baseline, 150 moves (1 game)", baseline, usual[:1])
    return 0 if seconds < 1 and size < 1e6 and long_size < 8e6 and memory < 200e6 else 1


if __name__ == "__main__":
    sys.exit(main())
