"""A small neural network that gives the outlook of a pending position.

Each card's facts, and those of the whole position, are summed. Then, in each round, a card adds in
what the cards linked to it have found, so that it learns of a parent's parent. The cards of each
zone are added together, and one more layer turns the zones' sums into three shares.
"""

import math

import numpy as np

from engine.coach.features import (
    END,
    FACTS,
    FIRST_FACT,
    LINES,
    LINK_KINDS,
    LINKS,
    ZONE,
    ZONES,
    Facts,
)
from engine.coach.vectors import WIDTH, Floats, filled, row, set_row, total, where_positive
from engine.solver.native import inlined, internal

ROUNDS = 2
# The rows of the weights: one for each fact, for each kind of link in each round, for each number
# of the zones' sums, and then the last layer's.
GATES = FACTS
MIXING = GATES + ROUNDS * LINK_KINDS
BIAS = MIXING + ZONES * WIDTH
ODDS_OUTPUT, CARDS_OUTPUT, MOVES_OUTPUT, ROWS = range(BIAS + 1, BIAS + 5)
# The rows of the activity: each line's running sum, what it has found before each round and after
# the last, each zone's sum, and the last layer.
FOUND = LINES
SUMS = FOUND + (ROUNDS + 1) * LINES
MIXED = SUMS + ZONES


def aligned_rows(rows: int) -> Floats:
    """Zeros, placed so that no vector straddles two of the processor's cache lines."""
    memory = np.zeros(rows * WIDTH + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + rows * WIDTH].reshape(rows, WIDTH)


@inlined
def _sum_facts(weights: Floats, facts: Facts, activity: Floats) -> int:
    """Returns the number of lines."""
    lines, whole, line = facts.lines, filled(0.0), 0
    while lines[line, END]:
        summed = whole
        for at in range(FIRST_FACT, lines[line, END]):
            summed += row(weights, lines[line, np.uint64(at)])
        if not line:
            whole = summed
        set_row(activity, line, summed)
        set_row(activity, FOUND + line, where_positive(summed, summed))
        line += 1
    return line


@inlined
def _follow_links(weights: Floats, facts: Facts, activity: Floats, lines: int, turn: int) -> None:
    found, gates = FOUND + turn * LINES, GATES + turn * LINK_KINDS
    for line in range(lines):
        summed = row(activity, line)
        for link in range(LINKS):
            kind, other = facts.links[line, link, 0], facts.links[line, link, 1]
            summed += row(weights, gates + kind) * row(activity, found + other)
        set_row(activity, line, summed)
        set_row(activity, found + LINES + line, where_positive(summed, summed))


@inlined
def _share(weights: Floats, activity: Floats, output: int) -> float:
    mixed = row(activity, MIXED)
    return 1 / (1 + math.exp(-total(where_positive(mixed, mixed) * row(weights, output))))


@internal
def evaluate(weights: Floats, facts: Facts, activity: Floats) -> tuple[float, float, float]:
    """The three outputs. `activity` keeps each layer's sums, which learning needs."""
    lines = _sum_facts(weights, facts, activity)
    for turn in range(ROUNDS):
        _follow_links(weights, facts, activity, lines, turn)
    for zone in range(ZONES):
        set_row(activity, SUMS + zone, filled(0.0))
    for line in range(lines):
        zone = SUMS + facts.lines[line, ZONE]
        set_row(activity, zone, row(activity, zone) + row(activity, SUMS - LINES + line))
    mixed = row(weights, BIAS)
    for zone in range(ZONES):
        part = filled(0.0)
        for lane in range(WIDTH):
            part += filled(activity[SUMS + zone, lane]) * row(weights, MIXING + WIDTH * zone + lane)
        mixed += part
    set_row(activity, MIXED, mixed)
    return (
        _share(weights, activity, ODDS_OUTPUT),
        _share(weights, activity, CARDS_OUTPUT),
        _share(weights, activity, MOVES_OUTPUT),
    )
