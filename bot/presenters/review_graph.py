"""The graph of a review: the chance of winning, the dollars expected, or the length of a win."""

from __future__ import annotations

from bot.domain.game_view import GameView
from engine import scoring
from engine.play.advice import Forecast
from engine.play.goals import Goal
from engine.review.findings import Analysis, Event
from renderer.requests import Decision, OddsPicture, Scale

_UNSEEN_AT_THE_DEAL = 45
_ROUND_NUMBER = 20
"""A scale of moves ends on multiples of this, at least twice as far apart."""


def graph_of(game: GameView, found: Analysis, ringed: int | None) -> OddsPicture | None:
    """`ringed` is how many moves lead to the moment that is to be ringed."""
    if not found.decisions:
        return None
    # A game that was lost has no length to show.
    goal = Goal.WIN if game.goal is Goal.MOVES and not game.won else game.goal
    numbered = [moment for moment in found.moments if moment.event is not Event.GAVE_UP]
    mistakes = {each.step.index for each in found.decisions if each.is_mistake}

    # By the moves that lead to each point: the cards then unseen, and its two forecasts.
    points = {0: (_UNSEEN_AT_THE_DEAL, found.first, found.first)}
    for moment in numbered:
        points[moment.index] = len(moment.knowledge.unseen()), moment.best, moment.taken
    for each in found.decisions:
        points[each.step.index] = len(each.step.knowledge.unseen()), each.best, each.taken
    moves = sorted(points)
    unseen = [*[points[move][0] for move in moves], len(game.knowledge.unseen())]

    def figure(forecast: Forecast, move: int) -> float:
        if goal is Goal.MOVES:
            return game.moves if forecast.moves is None else move + forecast.moves
        return forecast.odds if goal is Goal.WIN else forecast.dollars or 0

    figures = [[figure(forecast, move) for forecast in points[move][1:]] for move in moves]
    final = figure(found.final, game.moves)
    scale = _scale(goal, [final, *[each for pair in figures for each in pair]])
    decisions = [
        Decision(
            move,
            scale.height(best),
            scale.height(taken),
            move in mistakes,
            unseen[at + 1] < unseen[at],
        )
        for at, (move, (best, taken)) in enumerate(zip(moves, figures, strict=True))
    ]
    return OddsPicture(
        decisions,
        scale.height(final),
        [moves.index(moment.index) for moment in numbered],
        moves.index(ringed) if ringed in moves else None,
        game.moves,
        scale,
        good_luck=not game.is_kinder_than_most,
    )


def _scale(goal: Goal, figures: list[float]) -> Scale:
    if goal is Goal.DOLLARS:
        return Scale(goal, scoring.dollars(0), scoring.dollars(52))
    if goal is Goal.WIN:
        return Scale()
    fewest = min(figures) // _ROUND_NUMBER * _ROUND_NUMBER
    most = max((max(figures) // _ROUND_NUMBER + 1) * _ROUND_NUMBER, fewest + 2 * _ROUND_NUMBER)
    return Scale(goal, bottom=most, top=fewest)
