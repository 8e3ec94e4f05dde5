"""The coach's forecasts, in the terms of the game's goal."""

from __future__ import annotations

import math
from collections.abc import Sequence

from engine.language import dollars, say, say_n
from engine.language.figures import odds
from engine.messages import later
from engine.play.advice import Forecast
from engine.play.goals import Goal

_HEADINGS = {
    Goal.WIN: later("Chance of winning, as a share of all the ways the unseen cards could lie:"),
    Goal.DOLLARS: later("Expected result, averaged over all the ways the unseen cards could lie:"),
    Goal.MOVES: later(
        "Expected length of a win, and its chance over all the ways the unseen cards could lie:"
    ),
}


def heading(goal: Goal) -> str:
    return say(_HEADINGS[goal])


def figure(forecast: Forecast, moves_made: int) -> str:
    """As in `71%`, `-$12` or `118 moves, 71%`. The moves are those of the whole game."""
    if forecast.dollars is not None:
        return dollars(round(forecast.dollars))
    if forecast.moves is not None:
        length = moves_made + round(forecast.moves)
        # Translators: How many moves a win is expected to take, and the chance of that win.
        return say_n("{n} move, {odds}", "{n} moves, {odds}", length, odds=odds(forecast.odds))
    return odds(forecast.odds)


def figures(ranked: Sequence[Forecast], moves_made: int) -> list[str]:
    """One for each of `ranked`. Those that the coach cannot tell from the one above say so."""
    found: list[str] = []
    leader, its_figure = None, ""
    for forecast in ranked:
        own = figure(forecast, moves_made)
        if leader and (own == its_figure or leader.worth - forecast.worth < _noise(leader)):
            # Translators: In place of a move's odds, when it is as good as the move above it.
            found.append(say("As good"))
        else:
            leader, its_figure = forecast, own
            found.append(own)
    return found


def _noise(forecast: Forecast) -> float:
    """The coach's error between two options: 1.5 points at even odds, and less near a certainty."""
    return 0.03 * math.sqrt(forecast.odds * (1 - forecast.odds))
