"""Measure the grades of deals with limited passes, and check them against a second player.

    python -m benchmarks.difficulty [--deals N] [--first N]

The second player follows the bot's ranked hints on the real board. It shares no code with the
solver's player, has no dice, and knows the stock, though not the face-down cards.
"""

import argparse
import statistics
import time
from collections import defaultdict
from itertools import count, islice

from engine import Board, Deal, Rules
from engine.moves import HOME
from engine.play.rules_of_thumb import ranked_hints
from engine.rules import DRAWS, PASSES, Difficulty
from engine.solver import Verdict, solve, warm_up
from engine.solver.difficulty import grade, win_rate


def hints_win(board: Board) -> bool:
    brought_down = set()
    for _ in range(1000):
        if not (hints := ranked_hints(board, brought_down)):
            break
        move = hints[0]
        if move.card and board.pile_of(move.card) == HOME:
            brought_down.add(move.card)
        board = board.play(move)
    return board.won


def measure(rules: Rules, first: int, deals: int) -> str:
    boards = (Board.deal(Deal.numbered(number), rules) for number in count(first))
    winnable = (b for b in boards if solve(b, seconds=0.2).verdict is Verdict.WINNABLE)
    rates, seconds, second_player = [], [], defaultdict(list)
    for board in islice(winnable, deals):
        started = time.perf_counter()
        rates.append(win_rate(board))
        seconds.append(time.perf_counter() - started)
        second_player[grade(board)].append(hints_win(board))
    results = [second_player[difficulty] for difficulty in Difficulty]
    cells = (
        f"Draw {rules.draw}, passes {rules.passes}",
        " / ".join(f"{third:.2g}" for third in statistics.quantiles(rates, n=3)),
        " / ".join(f"{len(wins) / deals:.0%}" for wins in results),
        " / ".join(f"{statistics.mean(wins):.0%}" if wins else "-" for wins in results),
        f"{statistics.median(seconds) * 1000:.1f} ms",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the difficulty grades.")
    parser.add_argument("--deals", type=int, default=300, help="winnable deals for each rule set")
    parser.add_argument("--first", type=int, default=1, help="the first deal number")
    args = parser.parse_args()
    warm_up()
    print("| Rules | Thirds of the win rate | Easy / medium / hard | Second player wins | Time |")
    print("|---|---|---|---|---|")
    for draw in DRAWS:
        for passes in filter(None, PASSES):
            print(measure(Rules(draw, passes), args.first, args.deals), flush=True)


if __name__ == "__main__":
    main()
