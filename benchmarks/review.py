"""Measure the review: whether accuracy orders players, and whether its mistakes are real.

    python -m benchmarks.review [--draw N] [--passes N] [--goal G] [--games N] [--mistakes N]

Four players play the same deals, and each game is reviewed on the cards seen. Mistakes that the
reviews show are then put to the test: the move played and the better one are both played out, by
the coach's network with no search, on the same fillings of the unseen cards. The baseline is the
same test of choices that gave away too little to be called mistakes.
"""

import argparse
import math
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.careless_player import look_then_play_carelessly, play_carelessly
from benchmarks.plain_player import play_plainly
from bot.runtime.searching import Searcher
from engine import Board, Deal, Rules, Scoring
from engine.coach import play, warm_up
from engine.coach.fitted import fitted_for
from engine.coach.goals import KEPT_BY_A_MOVE
from engine.coach.judging import new_judge
from engine.coach.model import encode
from engine.coach.reveals import MOST_WAYS
from engine.coach.training import selfplay
from engine.game import Game
from engine.knowledge import Knowledge
from engine.moves import Line, parse_line
from engine.play.goals import Goal
from engine.review.analysis import analyse
from engine.review.decisions import NOISE
from engine.review.findings import Analysis
from engine.rules import DRAWS, PASSES
from engine.solver.cardsets import BITS
from tests import referee

Player = Callable[[referee.Table], list[str]]
PLAYERS: dict[str, Player | None] = {
    "coach": None,
    "plain": play_plainly,
    "careless": play_carelessly,
    "careless, after a look": look_then_play_carelessly,
}
Pair = tuple[Knowledge, Line, Line]
"""A position, the moves played there, and those said to be better."""


def review_games(name: str, rules: Rules, goal: Goal, numbers: range) -> list[Analysis]:
    reviews, seconds, wins = [], [], 0
    for number in numbers:
        start = Board.deal(Deal.numbered(number), rules)
        if player := PLAYERS[name]:
            table = referee.Table(referee.deal(number), rules.draw, rules.passes)
            line = parse_line(" ".join(player(table)))
        else:
            line = play(start, goal).moves
        game = Game(start)
        for move in line:
            game = game.play([move])
        started = time.process_time()
        reviews.append(analyse(Searcher(time.process_time), start, game, goal, may_look=False))
        seconds.append(time.process_time() - started)
        wins += game.board.won
    shares = [review.accuracy for review in reviews if review.accuracy is not None]
    error = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares))
    mistakes = sum(each.is_mistake for review in reviews for each in review.decisions)
    print(
        f"  {name}: won {wins} of {len(numbers)}; accuracy {statistics.mean(shares):.1%}"
        f" ± {error:.1%}; {mistakes / len(numbers):.1f} mistakes a game;"
        f" CPU a review {statistics.mean(seconds):.2f} s, at most {max(seconds):.2f} s",
        flush=True,
    )
    return reviews


def played_out(knowledge: Knowledge, moves: Line, goal: Goal, fillings: int) -> selfplay.Numbers:
    """The worth of the game's end after `moves`, for each of a fixed series of fillings."""
    board, unseen = knowledge.imagined(), knowledge.unseen()
    after = board.play_all(moves)
    judge = new_judge(board.rules, goal, fitted_for(board.rules, goal).weights)
    slots, state = encode(after, frozenset(unseen), goal)
    cards = np.array([BITS[card] for card in unseen], np.int8)
    decks = np.random.default_rng(1).permuted(np.tile(cards, (fillings, 1)), axis=1)
    ends = np.zeros((fillings, 3))
    selfplay.play_out(judge, np.stack([slots, slots]), state, decks, np.zeros((MOST_WAYS, 3)), ends)
    if goal is Goal.DOLLARS:
        return ends[:, selfplay.CARDS] / 52
    extra_moves = ends[:, selfplay.MOVES] + len(moves) - (after.cards_home - board.cards_home)
    kept = KEPT_BY_A_MOVE**extra_moves if goal is Goal.MOVES else 1
    return ends[:, selfplay.ODDS] * kept


def put_to_the_test(name: str, pairs: Sequence[Pair], goal: Goal, fillings: int) -> None:
    gains, clear = [], 0
    for knowledge, played, better in pairs:
        gain = played_out(knowledge, better, goal, fillings)
        gain -= played_out(knowledge, played, goal, fillings)
        gains.append(gain.mean())
        clear += gain.mean() > 2 * gain.std() / math.sqrt(fillings)
    if gains:
        print(
            f"  of {len(gains)} {name}, the better play did better in"
            f" {sum(gain > 0 for gain in gains)}, by over two standard errors in {clear};"
            f" median gain {statistics.median(gains):.1%}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draw", type=int, choices=DRAWS, help="by default, both")
    parser.add_argument("--passes", type=int, choices=PASSES, default=0)
    parser.add_argument("--goal", type=Goal, choices=list(Goal), default=Goal.WIN)
    parser.add_argument("--games", type=int, default=200, help="for each player, at each draw")
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal's number")
    parser.add_argument("--mistakes", type=int, default=100, help="to test, at each draw")
    parser.add_argument("--fillings", type=int, default=1000, help="for each move tested")
    options = parser.parse_args()
    numbers, goal = range(options.first, options.first + options.games), options.goal
    warm_up()
    for draw in DRAWS if options.draw is None else [options.draw]:
        scoring = Scoring.VEGAS if goal is Goal.DOLLARS else Scoring.STANDARD
        rules = Rules(draw, options.passes, scoring)
        print(f"{rules}, for {goal}")
        reviews = [each for name in PLAYERS for each in review_games(name, rules, goal, numbers)]
        shown = [moment for review in reviews for moment in review.moments]
        ideas = Counter(str(each.lesson.idea) if each.lesson else "no idea" for each in shown)
        print("  lessons: " + ", ".join(f"{idea} {count}" for idea, count in ideas.most_common()))
        mistakes = [(each.knowledge, each.played, each.better) for each in shown]
        slips = [
            (each.step.knowledge, each.step.moves, each.better)
            for review in reviews
            for each in review.decisions
            if each.loss > NOISE and not each.is_mistake
        ]
        for name, pairs, count in (
            ("mistakes", mistakes, options.mistakes),
            ("smaller losses", slips, options.mistakes // 5),
        ):
            sample = random.Random(1).sample(pairs, min(count, len(pairs)))
            put_to_the_test(name, sample, goal, options.fillings)


if __name__ == "__main__":
    main()
