"""Every claim in the coach's reasons, tested by a checker that shares no code with the engine.

python -m benchmarks.reasons [--reasons 10000] [--first N] [--samples 20]
"""

import argparse
from collections import Counter
from itertools import islice

from tests.claims import SENTENCES, FalseClaim, check
from tests.engine.play.advised import reasons

_SHARE_OF_POSITIONS = 0.1


def main(args: argparse.Namespace) -> None:
    met = Counter(dict.fromkeys(SENTENCES, 0))
    games, false, best = set(), 0, 0
    for each in islice(reasons(args.first, args.samples, _SHARE_OF_POSITIONS), args.reasons):
        games.add(each.where)
        best += each.is_best
        try:
            met.update(check(each.case, each.reason, is_best=each.is_best))
        except FalseClaim as error:
            false += 1
            print(f"{each.where}: {' '.join(each.case.moves)}: {error}\n  {each.knowledge}")
    for template, times in met.most_common():
        print(f"{times:6}  {template}")
    print(f"{args.reasons} reasons in {best} positions of {len(games)} games: {false} false.")
    raise SystemExit(bool(false))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reasons", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal number")
    parser.add_argument("--samples", type=int, default=20, help="the coach's budget for a position")
    main(parser.parse_args())
