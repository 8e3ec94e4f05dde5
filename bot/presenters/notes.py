"""Saying which game a player has been brought to."""

from __future__ import annotations

from bot.domain.records import Kind
from bot.presenters import levels
from bot.services.game.dealing import DealResult
from engine import Scoring
from engine.language import dollars
from engine.messages import Code, Message, later


class Arrival(Code):
    PROVED = later("New deal, proved winnable.")
    UNPROVED = later("New deal. It may not be winnable.")
    OFF_THE_LADDER = later(
        "New deal at level {level}. Unlike a “My level” deal, it does not change your own level."
    )
    KEPT_EASY = later(
        "New deal at level 1. Your own level waits while the Easy deals setting is on."
    )
    LAST_GAME_ENDED_AT = later("Your last game ended at {dollars}.")
    BACK_TO_GAME = later("Back to your game.")
    BACK_TO_DAILY = later("Back to your daily.")
    BACK_TO_CHALLENGE = later("Back to your challenge.")
    RACE_IS_ON = later("The race is on: get every card home first!")
    PRACTICE = later("This is a practice game, which counts for nothing.")
    STALE = later(
        "That board was out of date, so nothing moved this time. If you tapped twice, the first "
        "tap counted."
    )


_GOING_BACK = {
    Kind.DAILY: Arrival.BACK_TO_DAILY,
    Kind.CHALLENGE: Arrival.BACK_TO_CHALLENGE,
    Kind.RACE: Arrival.RACE_IS_ON,
    Kind.PRACTICE: Arrival.PRACTICE,
}


def on_arrival(found: DealResult) -> list[Message]:
    game, old = found.game, found.replaced
    if not found.dealt or game.race_id:
        return [_GOING_BACK.get(game.kind, Arrival.BACK_TO_GAME)()]
    notes = levels.after_dealing_over(old) if old else []
    if old and old.rules.scoring is Scoring.VEGAS:
        notes.append(Arrival.LAST_GAME_ENDED_AT(dollars=dollars(old.total)))
    return [_kind_of_deal(found), *notes]


def _kind_of_deal(found: DealResult) -> Message:
    game = found.game
    if not game.level or game.ladder_points is not None:
        return Arrival.PROVED() if game.proved else Arrival.UNPROVED()
    if found.player.easy_deals and game.level == 1:
        return Arrival.KEPT_EASY()
    return Arrival.OFF_THE_LADDER(level=game.level)
