"""What the player is asked before an action that has a price. Each answer carries its command."""

from __future__ import annotations

from collections.abc import Sequence

from bot.domain.actions import Question
from bot.domain.game_view import GameView
from bot.services.dealing import InTheWay
from bot.table import commands
from bot.table.replies import Ask, Choice
from bot.table.views import facts
from engine import Scoring
from engine.scoring import VEGAS_STAKE
from renderer.words import dollars, say


def confirm(question: Question, command: commands.OnBoard) -> Ask:
    again = command.model_dump() | {"confirmed": True}
    match question:
        case Question.HELP_IN_RANKED_GAME:
            text = say("Help has a price here: your win would rank below every win without help.")
            yes = Choice(say("Get help"), again, "main")
        case Question.UNDO_ENDS_CLEAN_GAME:
            text = say(
                "That takes back a move that showed you a new card, so your win would rank below "
                "every clean one."
            )
            yes = Choice(say("Go back anyway"), again, "danger")
        case Question.RESIGN_ONE_ATTEMPT:
            text = say("Resign this game? It is your one attempt at this deal.")
            yes = Choice(say("Yes, resign"), again, "danger")
    return Ask([text], [Choice(say("Play on")), yes])


def give_up(held: InTheWay, command: commands.Deal) -> Ask:
    """Say exactly which game a new deal would give up, and at what cost."""
    game, stake = held.game, dollars(VEGAS_STAKE)
    if not game.touched:
        lines = [say("Your Vegas game is unplayed, and its {stake} is not returned.", stake=stake)]
    elif game.id == command.game:
        lines = [say("You have an unfinished game, and dealing over it counts as a loss.")]
    else:
        lines = [
            say(
                "A new deal replaces this other game of yours, which would count as a loss. "
                "A daily, challenge or practice game waits for you."
            ),
            _summary(game),
        ]
    if held.options.rules.scoring is Scoring.VEGAS:
        lines.append(say("The new deal costs {stake}.", stake=stake))
    choices = [
        Choice(say("Keep playing"), {"do": "resume", "to": game.id}),
        Choice(say("Give it up and deal"), command.model_dump() | {"give_up": game.id}, "danger"),
    ]
    if game.can_finish:
        lines.append(say("That game is as good as won: Auto-complete finishes it."))
        finish = {"do": "complete", "game": game.id, "revision": game.revision}
        choices.append(Choice(say("Auto-complete"), finish, "main"))
    return Ask(lines, choices)


def which_game(games: Sequence[GameView]) -> Ask:
    choices = [Choice(_summary(game), {"do": "resume", "to": game.id}, "main") for game in games]
    return Ask([say("Go to which game? This one waits for you.")], [*choices, Choice(say("Back"))])


def _summary(game: GameView) -> str:
    home = say("{home} of 52 home so far", home=game.knowledge.cards_home)
    return " · ".join([*facts(game), home])
