"""Measure the solver on one core, beside pyksolve if it is installed.

    python -m benchmarks.solver [PART ...]

It exits with an error if any verdict is wrong.
"""

import argparse
import importlib.util
import statistics
import sys
import time
from collections import Counter

from engine import Board, Deal
from engine.solver import Verdict, solve, warm_up
from tests.engine.solver.endgames import can_be_won, endgame
from tests.known import HARD_TO_SHORTEN, RULE_SETS, SHORTEST, VERDICTS, dealt


def known(args: argparse.Namespace) -> int:
    """Every row of verdicts.tsv."""
    heading("Deals", "Decided", "Wrong", "Median", "Slowest", "Positions", "Peer's positions")
    all_wrong = 0
    for draw, passes in (("1", "0"), ("3", "0"), ("1", "1"), ("3", "1")):
        cases = [case for case in VERDICTS if (case["draw"], case["passes"]) == (draw, passes)]
        found = [solve(dealt(case["deal"], draw, passes), seconds=args.seconds) for case in cases]
        wrong = sum(
            solution.verdict not in (case["verdict"], Verdict.UNKNOWN)
            for case, solution in zip(cases, found, strict=True)
        )
        peer = [case["peer_positions"] for case in cases]
        row(
            f"{len(cases):,} at {name(draw, passes)}",
            f"{statistics.mean(s.verdict is not Verdict.UNKNOWN for s in found):.1%}",
            wrong,
            milliseconds(statistics.median(s.seconds for s in found)),
            milliseconds(max(s.seconds for s in found)),
            f"{sum(s.positions for s in found):,}",
            f"{sum(map(int, peer)):,}" if passes == "0" else "-",
        )
        all_wrong += wrong
    return all_wrong


def fresh(args: argparse.Namespace) -> int:
    """Deals that nothing was tuned on, under every rule set."""
    heading("Rules", "Decided", "Winnable", "Median", "99th percentile", "Slowest")
    for rules in RULE_SETS:
        numbers = range(args.first, args.first + args.deals)
        verdicts, seconds = Counter(), []
        for number in numbers:
            solution = solve(dealt(number, rules.draw, rules.passes), seconds=args.seconds)
            verdicts[solution.verdict] += 1
            seconds.append(solution.seconds)
        row(
            name(rules.draw, rules.passes),
            f"{1 - verdicts[Verdict.UNKNOWN] / args.deals:.2%}",
            f"{verdicts[Verdict.WINNABLE] / args.deals:.1%}",
            milliseconds(statistics.median(seconds)),
            milliseconds(statistics.quantiles(seconds, n=100)[-1]),
            milliseconds(max(seconds)),
        )
    return 0


def lines(_args: argparse.Namespace) -> int:
    """Line lengths against shortest.tsv."""
    heading("Deals", "Shortening", "Moves", "Shortest known", "Within 10%", "Recycles", "Time")
    for draw in "13":
        cases = [case for case in SHORTEST if case["draw"] == draw]
        boards = [dealt(case["deal"], draw) for case in cases]
        shortest = [int(case["moves"]) for case in cases]
        for shorten in (0, 0.1, 1):
            found = [solve(board, shorten=shorten) for board in boards]
            lengths = [len(solution.moves) for solution in found]
            ends = [board.play_all(s.moves) for board, s in zip(boards, found, strict=True)]
            row(
                f"{len(cases)} at draw {draw}",
                f"{shorten} s",
                f"{statistics.median(lengths):g}",
                f"{statistics.median(shortest):g}",
                sum(ours <= 1.1 * best for ours, best in zip(lengths, shortest, strict=True)),
                f"{statistics.median(end.pass_number - 1 for end in ends):g}",
                milliseconds(statistics.median(solution.seconds for solution in found)),
            )
    return 0


def tail(_args: argparse.Namespace) -> int:
    """A deal in which the most promising first steps lose. It can be won in 132 moves."""
    heading("Shortening", "Moves", "Shortest known")
    board = Board.deal(Deal.parse(HARD_TO_SHORTEN))
    for shorten in (0, 0.1, 2):
        row(f"{shorten} s", len(solve(board, shorten=shorten, clock=time.process_time).moves), 132)
    return 0


def endgames(args: argparse.Namespace) -> int:
    """Agreement with a plain search of the real rules."""
    heading("Rules", "Both win", "Both lose", "Too big for the plain search", "Disagree")
    all_wrong = 0
    for rules in RULE_SETS:
        boards = (endgame(seed, rules, 8 + seed % 9) for seed in range(args.deals))
        results = Counter((can_be_won(board, 5000), solve(board).verdict) for board in boards)
        won, lost = results[True, Verdict.WINNABLE], results[False, Verdict.UNWINNABLE]
        too_big = sum(results[None, verdict] for verdict in Verdict)
        wrong = args.deals - won - lost - too_big
        row(name(rules.draw, rules.passes), won, lost, too_big, wrong)
        all_wrong += wrong
    return all_wrong


def peer(args: argparse.Namespace) -> int:
    """The first deals, winnable or not, with a short line wanted."""
    if not importlib.util.find_spec("pyksolve"):
        print("pyksolve is not installed; it comes with the `benchmarks` extra.")
        return 0
    heading("Deals", "Solver", "Decided", "Median time", "Median moves, where both win")
    for draw in (1, 3):
        boards = [dealt(number, draw) for number in range(1, args.peer_deals + 1)]
        ours = [solve(board, seconds=args.seconds, shorten=1) for board in boards]
        results = {
            "This one": [(s.verdict, len(s.moves), s.seconds) for s in ours],
            "pyksolve": [solve_with_pyksolve(board) for board in boards],
        }
        both_win = [at for at in range(len(boards)) if all(r[at][1] for r in results.values())]
        for solver, found in results.items():
            row(
                f"1-{len(boards)} at draw {draw}",
                solver,
                sum(verdict is not Verdict.UNKNOWN for verdict, _, _ in found),
                milliseconds(statistics.median(seconds for _, _, seconds in found)),
                f"{statistics.median(found[at][1] for at in both_win):g}" if both_win else "-",
            )
    return 0


def solve_with_pyksolve(board: Board) -> tuple[Verdict, int, float]:
    """Its verdict, moves and seconds, searching a million states for the shortest line."""
    from pyksolve.solver import Solitaire, SolveResult

    columns = [down + up for down, up in zip(board.down, board.up, strict=True)]
    row_by_row = [column[depth] for depth in range(7) for column in columns[depth:]]
    codes = "".join(f"{card.rank:02}{card.suit + 1}" for card in (*row_by_row, *board.stock))
    game = Solitaire()
    if not game.load_solitaire(codes):
        raise ValueError("pyksolve refused the deal.")
    game.reset_game(board.rules.draw)
    started = time.perf_counter()
    result = game.solve_minimal(1_000_000)
    seconds = time.perf_counter() - started
    if result not in (SolveResult.SolvedMinimal, SolveResult.SolvedMayNotBeMinimal):
        lost = result is SolveResult.Impossible
        return Verdict.UNWINNABLE if lost else Verdict.UNKNOWN, 0, seconds
    # Its own count takes in the 21 cards turned up, and leaves out recycles, written NEW.
    moves = game.moves_made_normalized_count - 21 + game.moves_made().count("NEW")
    return Verdict.WINNABLE, moves, seconds


def name(draw: object, passes: object) -> str:
    limit = {"0": "", "1": ", 1 pass", "3": ", 3 passes"}[str(passes)]
    return f"draw {draw}{limit}"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.01 else 0}f} ms"


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (known, fresh, lines, tail, endgames, peer)}
    parser = argparse.ArgumentParser(description="Measure the solver.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}")
    parser.add_argument("--seconds", type=float, default=1.0, help="time to decide a deal")
    parser.add_argument("--first", type=int, default=1_000_001, help="the first fresh deal")
    parser.add_argument("--deals", type=int, default=2000, help="fresh deals, and endgames")
    parser.add_argument("--peer-deals", type=int, default=15, help="deals given to pyksolve")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    warm_up()
    if wrong := sum(parts[part](args) for part in args.parts or parts):
        sys.exit(f"{wrong} verdicts were wrong.")


if __name__ == "__main__":
    main()
