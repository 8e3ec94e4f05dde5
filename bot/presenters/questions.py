"""What a player is asked before an action that has a price."""

from __future__ import annotations

from dataclasses import dataclass

from bot.domain.actions import Question
from bot.presenters import facts
from bot.services.game.dealing import GameToGiveUp
from engine import Scoring
from engine.language import dollars, say
from engine.scoring import VEGAS_STAKE


@dataclass(frozen=True, slots=True)
class Confirmation:
    text: str
    yes: str
    """The label of the answer that goes ahead."""
    loses_something: bool = True


@dataclass(frozen=True, slots=True)
class GivingUp:
    """Exactly which game a new deal would give up, and at what cost."""

    cost: str
    which_game: str
    remarks: list[str]


def confirmation(question: Question) -> Confirmation:
    match question:
        case Question.HELP_IN_RANKED_GAME:
            text = say("Help has a price here: your win would rank below every win without help.")
            return Confirmation(text, say("Get help"), loses_something=False)
        case Question.UNDO_ENDS_CLEAN_GAME:
            text = say(
                "That takes back a move that showed you a new card, so your win would rank below "
                "every clean one."
            )
            return Confirmation(text, say("Go back anyway"))
        case Question.UNDO_HOLDS_CHANNELS_LEVEL:
            text = say(
                "That takes back a move that showed a new card, so a win would no longer raise "
                "this channel's level."
            )
            return Confirmation(text, say("Go back anyway"))
        case Question.RESIGN_RACE:
            text = say("Stop here? The cards that you have home still count for your place.")
            return Confirmation(text, say("Yes, resign"))
        case Question.RESIGN:
            return Confirmation(say("Resign this game?"), say("Yes, resign"))
        case Question.RESIGN_ONE_ATTEMPT:
            text = say("Resign this game? It is your one attempt at this deal.")
            return Confirmation(text, say("Yes, resign"))


def giving_up(held: GameToGiveUp, shown_game_id: int | None) -> GivingUp:
    """`shown_game_id` is that of the game which the player is looking at."""
    game, stake, remarks = held.game, dollars(VEGAS_STAKE), []
    if not game.touched:
        cost = say("Your Vegas game is unplayed, and its {stake} is not returned.", stake=stake)
    elif game.id == shown_game_id:
        cost = say("You have an unfinished game, and dealing over it counts as a loss.")
    else:
        cost = say(
            "A new deal replaces this other game of yours, which would count as a loss. "
            "A daily, challenge or practice game waits for you."
        )
    if game.touched and game.ladder_points:
        remarks.append(say("It also lowers your level a little."))
    if held.options.rules.scoring is Scoring.VEGAS:
        remarks.append(say("The new deal costs {stake}.", stake=stake))
    if game.can_finish:
        remarks.append(say("**That game is as good as won:** Auto-complete finishes it."))
    return GivingUp(cost, f"{facts.rules(game.rules)} · {facts.status(game)}", remarks)


def which_daily(closes: str) -> str:
    """`closes` says when yesterday's does, as in "in 40 minutes"."""
    return say("Yesterday's daily is unfinished, and closes {when}.", when=closes)
