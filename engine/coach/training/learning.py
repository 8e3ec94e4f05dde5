"""The slope of the network's error, for `scripts/fit_coach.py`. The bot never imports this."""

from engine.coach.features import END, FIRST_FACT, LINES, LINK_KINDS, LINKS, ZONE, ZONES
from engine.coach.judging import MOST_EXTRA_MOVES, Judge, outlook_of
from engine.coach.model import lay_out
from engine.coach.network import (
    BIAS,
    CARDS_OUTPUT,
    FOUND,
    GATES,
    MIXED,
    MIXING,
    MOVES_OUTPUT,
    ODDS_OUTPUT,
    ROUNDS,
    SUMS,
)
from engine.coach.training.selfplay import CARDS, MOVES, ODDS, Lessons
from engine.coach.vectors import WIDTH, Floats, Vector, filled, row, set_row, total, where_positive
from engine.solver.model import load
from engine.solver.native import Words, compiled, count, inlined

_WEIGHT_OF_MOVES = 8
"""Ways differ by a few moves in a hundred, so an error in them must count for more."""


@inlined
def _add(rows: Floats, at: int, vector: Vector) -> None:
    set_row(rows, at, row(rows, at) + vector)


@inlined
def _blame_output(judge: Judge, output: int, error: float, slopes: Floats) -> Vector:
    mixed = row(judge.activity, MIXED)
    _add(slopes, output, where_positive(mixed, mixed) * filled(error))
    return where_positive(mixed, row(judge.weights, output) * filled(error))


@inlined
def _blame_zones(judge: Judge, blame: Vector, slopes: Floats) -> None:
    """Leave each zone's share of the blame in place of its sum."""
    _add(slopes, BIAS, blame)
    for zone in range(ZONES):
        for lane in range(WIDTH):
            at = MIXING + WIDTH * zone + lane
            _add(slopes, at, blame * filled(judge.activity[SUMS + zone, lane]))
            judge.activity[SUMS + zone, lane] = total(blame * row(judge.weights, at))


@inlined
def _blame_links(judge: Judge, lines: int, turn: int, slopes: Floats) -> None:
    """Add to each line's blame what it caused by way of its links in one round."""
    activity, links = judge.activity, judge.facts.links
    found, gates = FOUND + turn * LINES, GATES + turn * LINK_KINDS
    passed_back = found + LINES  # What this round found is no longer needed.
    for line in range(lines):
        set_row(activity, passed_back + line, filled(0.0))
    for line in range(1, lines):
        blame = row(activity, line)
        for link in range(LINKS):
            kind, other = links[line, link, 0], links[line, link, 1]
            if other < lines:
                _add(slopes, gates + kind, blame * row(activity, found + other))
                _add(activity, passed_back + other, blame * row(judge.weights, gates + kind))
    for line in range(lines):
        share = row(activity, passed_back + line)
        _add(activity, line, where_positive(row(activity, found + line), share))


@inlined
def _blame_cards(judge: Judge, slopes: Floats) -> None:
    """Each line's blame takes the place of its sum, and goes back round by round to its facts."""
    facts, activity, lines = judge.facts.lines, judge.activity, 0
    while facts[lines, END]:
        share = row(activity, SUMS + facts[lines, ZONE])
        set_row(activity, lines, where_positive(row(activity, lines), share))
        lines += 1
    for turn in range(ROUNDS - 1, -1, -1):
        _blame_links(judge, lines, turn, slopes)
    whole = filled(0.0)
    for line in range(lines - 1, -1, -1):
        whole += row(activity, line)
        share = row(activity, line) if line else whole
        for at in range(FIRST_FACT, facts[line, END]):
            _add(slopes, facts[line, at], share)


@compiled
def add_slopes(judge: Judge, lessons: Lessons, chosen: Words, slopes: Floats) -> float:
    """Add the slope of the `chosen` lessons' cross-entropy. Returns their odds' squared error."""
    squares = 0.0
    for at in chosen:
        slots, state, taught = lessons.slots[at], load(lessons.states, at), lessons.outlooks[at]
        said = outlook_of(judge, lay_out(judge.layout, slots, state), slots, state)
        odds_error = said.odds - taught[ODDS]
        cards_error = (said.cards - taught[CARDS]) / (52 - count(state.home))
        # Moves are counted only where recycles are, and only for a win.
        moves_weight = _WEIGHT_OF_MOVES * judge.layout.limited * taught[ODDS]
        moves_error = (said.moves - taught[MOVES]) / MOST_EXTRA_MOVES * moves_weight
        blame = _blame_output(judge, ODDS_OUTPUT, odds_error, slopes)
        # The cards follow from the odds too, whose error is not this output's to mend.
        blame += _blame_output(judge, CARDS_OUTPUT, cards_error - odds_error, slopes)
        blame += _blame_output(judge, MOVES_OUTPUT, moves_error, slopes)
        _blame_zones(judge, blame, slopes)
        _blame_cards(judge, slopes)
        squares += odds_error * odds_error
    return squares
