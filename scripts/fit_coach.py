"""Fit one of the coach's networks, and rewrite its file in engine/coach/weights/.

    python -m scripts.fit_coach network --draw 3 --passes 0 --seconds 300
    python -m scripts.fit_coach calibration --draw 3 --passes 0 --games 600

`network` goes on from the stored weights, by self-play. `calibration` must follow it, and any
change to the search: it plays whole games, and fits the search's odds to their results.
"""

import argparse

import numpy as np

from engine import Rules
from engine.coach.fitted import calibration_terms, fitted_for, path_for
from engine.coach.training.calibrating import fit_calibration
from engine.coach.training.fitting import fit_network, random_weights
from engine.play.goals import Goal


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["network", "calibration"])
    parser.add_argument("--draw", type=int, choices=[1, 3], required=True)
    parser.add_argument("--passes", type=int, choices=[0, 1, 3], required=True)
    parser.add_argument("--moves", action="store_true", help="the one for the fewest moves")
    parser.add_argument("--seconds", type=float, default=300, help="of self-play")
    parser.add_argument("--rate", type=float, default=0.001, help="the first learning rate")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=600, help="for the calibration")
    options = parser.parse_args()
    if options.moves and options.passes:
        parser.error("only unlimited passes have a network of their own for moves")

    rules, dice = Rules(options.draw, options.passes), np.random.default_rng(options.seed)
    goal = Goal.MOVES if options.moves else Goal.WIN
    weights = random_weights(dice) if options.afresh else fitted_for(rules, goal).weights
    if options.part == "network":
        fit_network(rules, goal, weights, options.seconds, options.rate, dice)
        calibration = np.zeros(len(calibration_terms(0.5, 0)))
    else:
        calibration = fit_calibration(rules, goal, options.games)
        print("calibration", calibration)
    path = path_for(rules, goal)
    np.savez_compressed(path, weights=weights.astype(np.float16), calibration=calibration)


if __name__ == "__main__":
    main()
