"""What a board costs, beside the same picture composed in RGBA and saved by Pillow's defaults.

python -m benchmarks.render
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO

import psutil  # type: ignore[import-untyped]
from PIL import Image

from bot.runtime.drawing import Drawing
from engine.knowledge import Knowledge
from renderer.board.layout import WIDTH, Layout, column_x
from renderer.board.marks import Marks
from renderer.board.picture import draw_board
from renderer.canvas.palette import palette
from renderer.looks import Look, Theme
from renderer.requests import BoardPicture, CardSheet, describe, draw
from tests.known import WINS
from tests.renderer import scenes

LEAST_SPEED_UP, MOST_BYTES = 8, 60_000


def milliseconds(work: Callable[[], object]) -> float:
    """CPU time, which other programs on the machine disturb less than they do the clock."""
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def baseline(board: BoardPicture) -> Callable[[], bytes]:
    """Kind to RGBA: its pieces are ready-made, a whole pile to each, and are not timed."""
    finished = scenes.opened(draw(board, Look())).convert("RGBA")
    felt = Image.new("RGBA", finished.size, finished.getpixel((0, finished.height - 1)))
    edges = [0, *(column_x(column) for column in range(1, 7)), WIDTH]
    piles = [
        (finished.crop((edges[n], 0, edges[n + 1], finished.height)), edges[n]) for n in range(7)
    ]

    def compose() -> bytes:
        picture, file = felt.copy(), BytesIO()
        for pile, x in piles:
            picture.paste(pile, (x, 0))
        picture.save(file, "PNG")
        return file.getvalue()

    return compose


def by_pillow(board: BoardPicture) -> bytes:
    """Our own drawing, saved with its palette by Pillow's PNG writer at the same level."""
    picture, file = draw_board(board.knowledge, Layout.of(Look()), board.marks), BytesIO()
    picture.putpalette(palette(Theme.CLASSIC, False))
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()


def measure(ways: dict[str, Iterable[Callable[[], bytes | str]]]) -> dict[str, float]:
    """The median time of each way. They take turns, so that a busy machine slows all alike."""
    # Sizing each picture first also warms the caches, as a running bot's are.
    turns = [
        [(len(job()), milliseconds(job)) for job in jobs]
        for jobs in zip(*ways.values(), strict=True)
    ]
    medians = {}
    for name, results in zip(ways, zip(*turns, strict=True), strict=True):
        sizes, times = zip(*results, strict=True)
        medians[name], slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        kilobytes = statistics.median(sizes) / 1000
        print(f"{name:<26}{medians[name]:>8.2f} ms median{slow:>8.2f} ms p95{kilobytes:>6.1f} KB")
    return medians


async def measure_process(boards: list[BoardPicture], in_child: bool) -> None:
    """What `Drawing` takes from the bot's own process, and what its child takes besides."""
    drawing = Drawing()
    if in_child:
        await drawing.start()
    children = [psutil.Process(pid) for pid in drawing.pids]

    def seconds() -> tuple[float, float]:
        return time.process_time(), sum(sum(child.cpu_times()[:2]) for child in children)

    await asyncio.gather(*(drawing.draw(board, Look()) for board in boards))
    before = seconds()
    for board in boards * 3:
        await drawing.draw(board, Look())
    own, theirs = (
        (now - then) * 1000 / (3 * len(boards)) for now, then in zip(seconds(), before, strict=True)
    )
    if in_child:
        memory = children[0].memory_info().rss / 1e6
        print(f"In a child: {own:.2f} ms of the bot's, {theirs:.2f} ms its own, {memory:.0f} MB")
    else:
        print(f"In a thread: {own:.2f} ms of the bot's")
    await drawing.close()


def busiest() -> list[BoardPicture]:
    boards = (scenes.FULLEST, scenes.LOWEST_TARGET, scenes.COURTS, scenes.FOUR_RUNS)
    return [
        BoardPicture(
            Knowledge.of(board, scenes.EVERY_CARD),
            Marks(hint=move, mistake=board.legal_moves()[-1]),
        )
        for board in boards
        for move in board.legal_moves()
    ]


def main() -> int:
    boards, hints = [], []
    for row in WINS:
        start, moves = scenes.win(row)
        positions = scenes.positions_of(start, moves)
        for step in range(0, len(moves) - 1, 10):
            boards.append(BoardPicture(positions[step + 1], Marks(last=(moves[step],))))
            hints.append(BoardPicture(positions[step], Marks(hint=moves[step])))
    print(f"{len(boards)} positions from {len(WINS)} games")

    plain = Look(seen_stock=False)
    medians = measure(
        {
            "Board and last move": (partial(draw, each, Look()) for each in boards),
            "Board and hint": (partial(draw, each, Look()) for each in hints),
            "Without the seen stock": (partial(draw, each, plain) for each in boards),
            "Alt text": (partial(describe, each, Look()) for each in boards),
            "Saved by Pillow, paletted": (partial(by_pillow, each) for each in boards),
            "RGBA baseline": map(baseline, boards),
        }
    )
    ours, theirs = medians["Board and last move"], medians["RGBA baseline"]
    for in_child in (False, True):
        asyncio.run(measure_process(boards, in_child))
    largest = max(
        len(draw(each, Look(left_handed=hand)))
        for each in (*hints, *busiest())
        for hand in (False, True)
    )
    print(f"The browser's card sheet: {len(draw(CardSheet(), Look())) / 1000:.0f} KB")
    print(f"Speed-up: {theirs / ours:.1f} times (target {LEAST_SPEED_UP})")
    print(f"Largest picture: {largest / 1000:.0f} KB (target {MOST_BYTES // 1000})")
    return 0 if theirs / ours >= LEAST_SPEED_UP and largest <= MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
