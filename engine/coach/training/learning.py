"""The slope of the network's error, for `scripts/fit_coach.py`. The bot never imports this."""

from engine.coach.features import END, FIRST_FACT, ZONE, ZONES
from engine.coach.judging import Judge, odds_of
from engine.coach.model import lay_out
from engine.coach.network import BIAS, MIXED, MIXING, OUTPUT, SUMS
from engine.coach.training.selfplay import Lessons
from engine.coach.vectors import WIDTH, Floats, Vector, filled, row, set_row, total, where_positive
from engine.solver.model import load
from engine.solver.native import Words, compiled, inlined


@inlined
def _add(rows: Floats, at: int, vector: Vector) -> None:
    set_row(rows, at, row(rows, at) + vector)


@inlined
def _blame(judge: Judge, error: float, slopes: Floats) -> None:
    """Work back through the network, from the position that it has just judged."""
    weights, lines, activity = judge.weights, judge.facts.lines, judge.activity
    mixed = row(activity, MIXED)
    _add(slopes, OUTPUT, where_positive(mixed, mixed) * filled(error))
    blame = where_positive(mixed, row(weights, OUTPUT) * filled(error))
    _add(slopes, BIAS, blame)
    for zone in range(ZONES):
        for lane in range(WIDTH):
            at = MIXING + WIDTH * zone + lane
            _add(slopes, at, blame * filled(activity[SUMS + zone, lane]))
            activity[SUMS + zone, lane] = total(blame * row(weights, at))
    last, whole = 0, filled(0.0)
    while lines[last + 1, END]:
        last += 1
    for line in range(last, -1, -1):
        share = where_positive(row(activity, line), row(activity, SUMS + lines[line, ZONE]))
        whole += share
        for at in range(FIRST_FACT, lines[line, END]):
            _add(slopes, lines[line, at], share if line else whole)


@compiled
def add_slopes(judge: Judge, lessons: Lessons, chosen: Words, slopes: Floats) -> float:
    """Add the slope of the cross-entropy of the `chosen` lessons. Returns their squared error."""
    squares = 0.0
    for at in chosen:
        slots, state = lessons.slots[at], load(lessons.states, at)
        error = odds_of(judge, lay_out(judge.layout, slots, state), slots, state) - lessons.odds[at]
        _blame(judge, error, slopes)
        squares += error * error
    return squares
