"""From the search's worths to forecasts, which are in the game's own terms."""

import math

from engine import scoring
from engine.board import Board
from engine.coach.goals import KEPT_BY_A_MOVE
from engine.moves import Line
from engine.play.advice import Forecast
from engine.play.goals import Goal

_USUAL_EXTRA_MOVES = 1.65
"""For each card that is face down or in the talon."""


def usual_share(board: Board, goal: Goal) -> float:
    """What the moves of a usual win from `board` leave of a worth.

    A forecast's worth is divided by this, so that it is about the size of the odds at any stage.
    """
    to_come = sum(map(len, (*board.down, board.stock, board.waste)))
    return KEPT_BY_A_MOVE ** (_USUAL_EXTRA_MOVES * to_come) if goal is Goal.MOVES else 1.0


def of_a_search(board: Board, goal: Goal, worth: float, odds: float, honest: float) -> Forecast:
    """`worth` and `odds` are the search's own, and `honest` is the odds once calibrated."""
    if goal is Goal.DOLLARS:
        dollars = scoring.VEGAS_PER_CARD * 52 * worth - scoring.VEGAS_STAKE
        return Forecast(honest, worth, dollars=dollars)
    if goal is Goal.MOVES and worth > 0:
        extra = math.log(worth / odds, KEPT_BY_A_MOVE)
        return Forecast(
            honest, worth / usual_share(board, goal), moves=52 - board.cards_home + extra
        )
    return Forecast(honest, honest)


def of_stopping(board: Board, goal: Goal) -> Forecast:
    odds = float(board.won)
    return of_a_search(
        board, goal, board.cards_home / 52 if goal is Goal.DOLLARS else odds, odds, odds
    )


def of_a_sure_win(board: Board, goal: Goal, win: Line) -> Forecast:
    worth = KEPT_BY_A_MOVE ** extra_moves(board, win) if goal is Goal.MOVES else 1.0
    return of_a_search(board, goal, worth, 1.0, 1.0)


def extra_moves(board: Board, line: Line) -> int:
    """The moves of `line`, less one for each card that it adds to those at home."""
    return len(line) - (board.play_all(line).cards_home - board.cards_home)
