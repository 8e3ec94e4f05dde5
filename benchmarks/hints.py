"""Pressing only Hint and the button that it marks, beside the rules of thumb on the same deals.

python -m benchmarks.hints [--games 200] [--first N] [--draw 1 3] [--no-look]
"""

import argparse
import asyncio
import time
from dataclasses import dataclass, field
from itertools import count, islice
from statistics import mean, median, quantiles

from benchmarks.apps import fresh_app
from bot.chat.screen import Style
from bot.runtime.searching import Searcher
from bot.services.app import App
from engine import Board, Rules
from engine.game import Game
from engine.play.rules_of_thumb import ranked_hints
from tests.bot.chat.guest import Guest
from tests.known import dealt

_MOST_TAPS = 300


@dataclass
class Tally:
    taps: list[int] = field(default_factory=list)
    """Besides Hint, for each game won."""
    moves: list[int] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    looked: int = 0
    reviews: list[float] = field(default_factory=list)
    """The CPU time of reviewing one game in ten."""


def rules_of_thumb_win(board: Board) -> bool:
    game = Game(board)
    while hints := ranked_hints(game.board, game.brought_down()):
        game = game.play(hints[:1])
    return game.board.won


async def follow_hints(guest: Guest, tally: Tally) -> bool:
    for taps in range(_MOST_TAPS):
        if (record := await guest.record()).won:
            tally.taps.append(taps)
            tally.moves.append(record.game.moves)
            return True
        wall, cpu = time.perf_counter(), time.process_time()
        await guest.press("Hint")
        tally.waits.append(1000 * (time.perf_counter() - wall))
        tally.cpu.append(1000 * (time.process_time() - cpu))
        tally.looked += "I looked" in guest.text
        marked = [label for label, button in guest.buttons.items() if button.style is Style.GREEN]
        if marked in ([], ["Rewind"]):
            return False
        await guest.press(marked[0])
    raise SystemExit(f"The hints went round in a circle on deal {record.number}.")


async def measure(app: App, draw: int, args: argparse.Namespace) -> None:
    winnable = (
        n for n in count(args.first) if Searcher(time.perf_counter).solve(dealt(n, draw), 5).moves
    )
    numbers, tally = list(islice(winnable, args.games)), Tally()
    for number in numbers:
        guest = Guest(app, 10 * number + draw)
        await guest.prefer(hints_look=not args.no_look)
        await guest.new(number, rules=Rules(draw))
        if not await follow_hints(guest, tally) and not args.no_look:
            print(f"  Deal {number} was not won: {guest.text!r}")
        if number in numbers[::10] and (await guest.record()).won:
            started = time.process_time()
            await guest.press("Review")
            tally.reviews.append(1000 * (time.process_time() - started))
    baseline = sum(rules_of_thumb_win(dealt(number, draw)) for number in numbers)
    taps = tally.taps
    print(
        f"Draw {draw}: won {len(taps)} of {len(numbers)} (rules of thumb: {baseline}), in a median "
        f"of {median(tally.moves)} moves.\n  Taps besides Hint: median {median(taps)}, most "
        f"{max(taps)}, {sum(each > 40 for each in taps)} games over 40.\n  {len(tally.waits)} "
        f"hints, of which {tally.looked} said that they looked.\n  Wait: {_spread(tally.waits)}\n"
        f"  CPU: {_spread(tally.cpu)}\n"
        f"  CPU of a review: most {max(tally.reviews, default=0):.0f} ms"
    )


def _spread(milliseconds: list[float]) -> str:
    return (
        f"median {median(milliseconds):.0f} ms, mean {mean(milliseconds):.0f} ms, "
        f"p99 {quantiles(milliseconds, n=100)[-1]:.0f} ms, most {max(milliseconds):.0f} ms"
    )


async def main(args: argparse.Namespace) -> None:
    async with fresh_app() as app:
        for draw in args.draw:
            await measure(app, draw, args)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="winnable deals at each draw")
    parser.add_argument("--first", type=int, default=7_000_001, help="the first deal number")
    parser.add_argument("--draw", type=int, nargs="+", choices=(1, 3), default=(1, 3))
    parser.add_argument("--no-look", action="store_true", help="with hints that may not look")
    asyncio.run(main(parser.parse_args()))
