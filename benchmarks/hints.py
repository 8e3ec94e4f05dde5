"""Pressing only Hint and the button that it marks, beside the ranked hint on the same deals.

python -m benchmarks.hints [--games 200]
"""

import argparse
import asyncio
import time
from statistics import median, quantiles

from benchmarks.apps import fresh_app
from bot.chat.screen import Style
from bot.services.app import App
from engine import Board, Rules
from engine.game import Game
from engine.hints import ranked_hints
from tests.bot.chat.guest import Guest
from tests.known import VERDICTS, dealt


def ranked_hint_wins(board: Board) -> bool:
    game = Game(board)
    while hints := ranked_hints(game.board, game.brought_down()):
        game = game.play(hints[:1])
    return game.board.won


async def follow_hints(table: Guest, waits: list[float]) -> int | None:
    """The taps besides Hint, or None if the hints lost or repeated a position."""
    seen = set()
    while not (record := await table.record()).won:
        position = (record.board.up, record.board.stock, record.board.waste)
        started = time.perf_counter()
        await table.press("Hint")
        waits.append(1000 * (time.perf_counter() - started))
        marked = [label for label, button in table.buttons.items() if button.style is Style.GREEN]
        if position in seen or marked in ([], ["Rewind"]):
            return None
        seen.add(position)
        await table.press(marked[0])
    return len(seen)


async def measure(app: App, draw: int, games: int) -> None:
    wanted = ("winnable", str(draw), "0")
    known = [v for v in VERDICTS if (v["verdict"], v["draw"], v["passes"]) == wanted]
    numbers = [int(verdict["deal"]) for verdict in known[:games]]
    taps, waits = [], list[float]()
    for number in numbers:
        table = Guest(app, 10 * number + draw)
        await table.new(number, rules=Rules(draw))
        if (count := await follow_hints(table, waits)) is None:
            print(f"  deal {number} was not won")
        else:
            taps.append(count)
    baseline = sum(ranked_hint_wins(dealt(number, draw)) for number in numbers)
    print(
        f"Draw {draw}: won {len(taps)} of {len(numbers)} (ranked hint: {baseline}), "
        f"median {median(taps)} taps. {len(waits)} hints, picture included: median "
        f"{median(waits):.1f} ms, p99 {quantiles(waits, n=100)[-1]:.0f} ms, max {max(waits):.0f} ms"
    )


async def main(games: int) -> None:
    async with fresh_app() as app:
        for draw in (1, 3):
            await measure(app, draw, games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    asyncio.run(main(parser.parse_args().games))
