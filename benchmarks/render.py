"""What a board costs, beside the same picture composed in RGBA and saved by Pillow's defaults.

python -m benchmarks.render
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO

from PIL import Image

from engine.view import View
from renderer import layout
from renderer.board import render_board, warm_up
from renderer.looks import Look
from renderer.marks import Marks
from tests.known import WINS
from tests.renderer import scenes

LEAST_SPEED_UP, MOST_BYTES = 8, 60_000


def milliseconds(work: Callable[[], object]) -> float:
    """CPU time, which other programs on the machine disturb less than they do the clock."""
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def baseline(view: View, marks: Marks) -> Callable[[], bytes]:
    """Kind to RGBA: its pieces are ready-made, a whole pile to each, and are not timed."""
    finished = scenes.opened(render_board(view, marks=marks)).convert("RGBA")
    felt = Image.new("RGBA", finished.size, finished.getpixel((0, layout.HEIGHT - 1)))
    edges = [0, *(layout.column_x(column) for column in range(1, 7)), layout.WIDTH]
    piles = [
        (finished.crop((edges[n], 0, edges[n + 1], layout.HEIGHT)), edges[n]) for n in range(7)
    ]

    def compose() -> bytes:
        picture, file = felt.copy(), BytesIO()
        for pile, x in piles:
            picture.paste(pile, (x, 0))
        picture.save(file, "PNG")
        return file.getvalue()

    return compose


def report(name: str, times: list[float], sizes: Iterable[int]) -> float:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    kilobytes = statistics.median(sizes) / 1000
    print(f"{name:<22}{median:>8.2f} ms median{slow:>8.2f} ms p95{kilobytes:>6.0f} KB median")
    return median


def main() -> int:
    print(f"Sprites for every look: {milliseconds(warm_up):.0f} ms")
    boards, hints = [], []
    for row in WINS:
        start, moves = scenes.win(row)
        views = scenes.views_of(start, moves)
        for step in range(0, len(moves) - 1, 10):
            boards.append((views[step + 1], Marks(last=(moves[step],))))
            hints.append((views[step], Marks(hint=moves[step])))
    print(f"{len(boards)} positions from {len(WINS)} games, {layout.WIDTH} x {layout.HEIGHT}")

    def measure(name: str, jobs: Iterable[Callable[[], bytes]]) -> float:
        # Sizing each picture first also warms the caches, as a running bot's are.
        sizes, times = zip(*((len(job()), milliseconds(job)) for job in jobs), strict=True)
        return report(name, list(times), sizes)

    ours = measure("Board and last move", (partial(render_board, v, Look(), m) for v, m in boards))
    measure("Board and hint", (partial(render_board, v, Look(), m) for v, m in hints))
    theirs = measure("RGBA baseline", (baseline(view, marks) for view, marks in boards))
    busiest = (scenes.TALLEST, scenes.LOWEST_TARGET, scenes.COURTS, scenes.FOUR_RUNS)
    hard = [
        (board.view(), Marks(hint=move, mistake=board.legal_moves()[-1]))
        for board in busiest
        for move in board.legal_moves()
    ]
    largest = max(
        len(render_board(view, Look(left_handed=hand), marks))
        for view, marks in (*hints, *hard)
        for hand in (False, True)
    )
    print(f"Speed-up: {theirs / ours:.1f} times (target {LEAST_SPEED_UP})")
    print(f"Largest picture: {largest / 1000:.0f} KB (target {MOST_BYTES // 1000})")
    return 0 if theirs / ours >= LEAST_SPEED_UP and largest <= MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
