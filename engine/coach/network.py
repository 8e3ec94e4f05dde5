"""A small neural network that gives the odds of a pending position.

Each card's facts, and those of the whole position, are summed and rectified. The cards of each
zone are then added together, and one more layer turns the zones' sums into the odds.
"""

import math

import numpy as np

from engine.coach.features import END, FACTS, FIRST_FACT, LINES, ZONE, ZONES, Facts
from engine.coach.vectors import WIDTH, Floats, filled, row, set_row, total, where_positive
from engine.solver.native import internal

# The rows of the weights: one for each fact, one for each number of the zones' sums, and two more.
MIXING = FACTS
BIAS = MIXING + ZONES * WIDTH
OUTPUT = BIAS + 1
ROWS = OUTPUT + 1
# The rows of the activity: one for each line of facts, one for each zone, and the last layer.
SUMS = LINES
MIXED = SUMS + ZONES


def aligned_rows(rows: int) -> Floats:
    """Zeros, placed so that no vector straddles two of the processor's cache lines."""
    memory = np.zeros(rows * WIDTH + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + rows * WIDTH].reshape(rows, WIDTH)


@internal
def evaluate(weights: Floats, facts: Facts, activity: Floats) -> float:
    """The odds. `activity` keeps each layer's sums, which learning needs."""
    lines = facts.lines
    for zone in range(ZONES):
        set_row(activity, SUMS + zone, filled(0.0))
    whole, line = filled(0.0), 0
    while lines[line, END]:
        summed = whole
        for at in range(FIRST_FACT, lines[line, END]):
            summed += row(weights, lines[line, np.uint64(at)])
        if not line:
            whole = summed
        set_row(activity, line, summed)
        zone = SUMS + lines[line, ZONE]
        set_row(activity, zone, row(activity, zone) + where_positive(summed, summed))
        line += 1
    mixed = row(weights, BIAS)
    for zone in range(ZONES):
        part = filled(0.0)
        for lane in range(WIDTH):
            part += filled(activity[SUMS + zone, lane]) * row(weights, MIXING + WIDTH * zone + lane)
        mixed += part
    set_row(activity, MIXED, mixed)
    return 1 / (1 + math.exp(-total(where_positive(mixed, mixed) * row(weights, OUTPUT))))
