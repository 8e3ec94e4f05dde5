"""Where a game's points, moves or dollars went. Each account adds up to the result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from engine import scoring
from engine.board import Board
from engine.messages import Code, Message, later
from engine.moves import HOME, WASTE, Line
from engine.play.advice import Forecast
from engine.review.decisions import NOISE, Judged

Account = list[tuple[Message, int]]


class Source(Code):
    TURNED_UP = later("Cards turned up")
    SENT_HOME = later("Cards sent home")
    FROM_WASTE = later("Waste to column")
    BETWEEN_COLUMNS = later("Column to column")
    BROUGHT_DOWN = later("Cards brought down")
    # Translators: How many times the player drew from the stock.
    DRAWS = later("Draws")
    RECYCLES = later("Recycles")
    # Translators: This and the next three head sums of dollars, which add up to a game's result.
    EXPECTED = later("Expected at the deal")
    CARDS = later("How the cards lay")
    CHOICES = later("Your choices")
    STOPPING = later("Stopping early")


def of_points(start: Board, line: Line) -> Account:
    """Standard points, before the time bonus."""
    points: Counter[Message] = Counter()
    for source, before, after in _moves(start, line):
        turned_up = scoring.TURN_UP * (after.down != before.down)
        points[Source.TURNED_UP()] += turned_up
        points[source()] += after.points - before.points - turned_up
    return [(source, sum_) for source, sum_ in points.most_common() if sum_]


def of_moves(start: Board, line: Line) -> Account:
    return Counter(source() for source, _, _ in _moves(start, line)).most_common()


def of_dollars(
    result: int, first: Forecast, decisions: Sequence[Judged], final: Forecast
) -> Account:
    """What neither the player's choices nor their stopping explains is put down to the cards."""
    expected = round(first.dollars or 0)
    given_away = sum(each.loss for each in decisions if each.loss > NOISE)
    choices = -round(52 * scoring.VEGAS_PER_CARD * given_away)
    stopping = min(result - round(final.dollars or 0), 0)
    sums = {
        Source.CARDS: result - expected - choices - stopping,
        Source.CHOICES: choices,
        Source.STOPPING: stopping,
    }
    return [(Source.EXPECTED(), expected), *[(name(), sum_) for name, sum_ in sums.items() if sum_]]


def _moves(board: Board, line: Line) -> Iterator[tuple[Source, Board, Board]]:
    """Each move's kind, and the boards before and after it."""
    for move in line:
        if move.card is None:
            source = Source.DRAWS if board.stock else Source.RECYCLES
        elif move.to == HOME:
            source = Source.SENT_HOME
        elif (pile := board.pile_of(move.card)) == WASTE:
            source = Source.FROM_WASTE
        else:
            source = Source.BROUGHT_DOWN if pile == HOME else Source.BETWEEN_COLUMNS
        before, board = board, board.play(move)
        yield source, before, board
