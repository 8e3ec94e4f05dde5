"""Measure the coach: the games that it wins, how honest its odds are, and how long advice takes.

    python -m benchmarks.coach [--draw N] [--passes N] [--deals N] [--first N] [--samples N]

The referee, which shares no code with the engine, replays every game. The baseline is the same
coach with the least search, which looks one reveal past the network's favourite way.
"""

import argparse
import math
import statistics
import time
from collections.abc import Iterator

from engine import Board, Deal, Rules
from engine.coach import SAMPLES, advise, play, warm_up
from engine.knowledge import Knowledge, shown_by
from engine.play.advice import Playthrough
from engine.rules import DRAWS, PASSES
from tests import referee

FEWEST_GAMES_IN_A_TENTH = 30


def wilson(wins: float, games: int) -> str:
    """A share with its 95% interval."""
    z = 1.96
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{wins / games:.1%} ({centre - half:.1%} to {centre + half:.1%})"


def play_deals(rules: Rules, numbers: range, samples: int) -> list[Playthrough]:
    games, seconds = [], []
    for number in numbers:
        started = time.process_time()
        game = play(Board.deal(Deal.numbered(number), rules), samples=samples)
        seconds.append(time.process_time() - started)
        moves = [str(move) for move in game.moves]
        table = referee.replay(referee.deal(number), rules.draw, rules.passes, moves)
        assert table.won == game.won, number
        games.append(game)
    wins = [len(game.moves) for game in games if game.won]
    print(
        f"  {samples} samples: won {wilson(len(wins), len(games))} of {len(games):,};"
        f" CPU a game {statistics.mean(seconds):.2f} s, at most {max(seconds):.2f} s;"
        f" a win takes a median of {statistics.median(wins or [0]):.0f} moves",
        flush=True,
    )
    return games


def report_honesty(games: list[Playthrough]) -> None:
    """Every decision counts. Those of one game share a result, so the interval is by game."""
    for tenth in range(10):
        by_game = [
            (said, game.won)
            for game in games
            if (said := [each.odds for each in game.forecasts if _tenth(each.odds) == tenth])
        ]
        if len(by_game) < FEWEST_GAMES_IN_A_TENTH:
            continue
        decisions = sum(len(said) for said, _ in by_game)
        mean = sum(sum(said) for said, _ in by_game) / decisions
        share = sum(len(said) * won for said, won in by_game) / decisions
        spread = math.hypot(*[len(said) * (won - share) for said, won in by_game]) / decisions
        print(
            f"    said {mean:5.1%}, won {share:5.1%} ± {1.96 * spread:.1%} ({len(by_game)} games)"
        )


def _tenth(odds: float) -> int:
    return min(int(odds * 10), 9)


def advice_times(board: Board, samples: int) -> Iterator[float]:
    """Follow `advise`, options and reasons included, and time each call in milliseconds of CPU."""
    seen = shown_by(board)
    while not board.won:
        started = time.process_time()
        line = advise(Knowledge.of(board, seen), samples=samples).line
        yield 1000 * (time.process_time() - started)
        if not line:
            return
        board = board.play_all(line)
        seen |= shown_by(board)


def report_advice(rules: Rules, numbers: range, samples: int) -> None:
    boards = [Board.deal(Deal.numbered(number), rules) for number in numbers]
    times = sorted(ms for board in boards for ms in advice_times(board, samples))
    median, p99 = statistics.median(times), times[len(times) * 99 // 100]
    print(
        f"  advice: median {median:.0f} ms, p99 {p99:.0f} ms,"
        f" slowest {times[-1]:.0f} ms; {sum(times) / len(boards) / 1000:.2f} s a game",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draw", type=int, choices=DRAWS, help="by default, both")
    parser.add_argument("--passes", type=int, choices=PASSES, help="by default, all three")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal's number")
    parser.add_argument("--samples", type=int, default=SAMPLES)
    parser.add_argument("--baseline", type=int, default=500, help="deals for the baseline")
    parser.add_argument("--advised", type=int, default=30, help="deals on which advice is timed")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.deals)
    warm_up()
    for passes in PASSES if options.passes is None else [options.passes]:
        for draw in DRAWS if options.draw is None else [options.draw]:
            rules = Rules(draw, passes)
            print(rules)
            games = play_deals(rules, numbers, options.samples)
            report_honesty(games)
            if shared := games[: options.baseline]:
                play_deals(rules, numbers[: options.baseline], 0)
                won = wilson(sum(game.won for game in shared), len(shared))
                print(f"  {options.samples} samples, on those deals: won {won}")
            if options.advised:
                report_advice(rules, numbers[: options.advised], options.samples)


if __name__ == "__main__":
    main()
