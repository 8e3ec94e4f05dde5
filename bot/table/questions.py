"""The presenters' questions as the page asks them. Each answer carries its command."""

from __future__ import annotations

from collections.abc import Sequence

from bot.domain.actions import Question
from bot.domain.game_view import GameView
from bot.presenters import facts, labels, questions
from bot.services.game.dealing import GameToGiveUp
from bot.table import commands
from bot.table.languages import time_from_now
from bot.table.replies import Ask, Choice
from bot.table.views import without_bold
from engine.language import say


def confirm(question: Question, command: commands.OnBoard) -> Ask:
    asked, again = questions.confirmation(question), command.model_dump() | {"confirmed": True}
    yes = Choice(asked.yes, again, "danger" if asked.loses_something else "main")
    return Ask([asked.text], [Choice(say(labels.PLAY_ON)), yes])


def give_up(held: GameToGiveUp, command: commands.DealCommand, shown: GameView) -> Ask:
    game, asked = held.game, questions.giving_up(held, command.game)
    deal = command.model_dump() | {"give_up": game.id}
    go_back = {"do": "resume", "to": game.id} if shown.outcome else None
    choices = [
        Choice(say(labels.KEEP_PLAYING), go_back),
        Choice(say(labels.GIVE_UP_AND_DEAL), deal, "danger"),
    ]
    if game.can_finish:
        finish = {"do": "complete", "game": game.id, "revision": game.revision}
        choices.append(Choice(say(labels.AUTO_COMPLETE), finish, "main"))
    return Ask([asked.cost, asked.which_game, *map(without_bold, asked.remarks)], choices)


def which_daily(yesterdays: GameView, now: float) -> Ask:
    closes = time_from_now(yesterdays.secret_until - now)
    choices = [
        Choice(say(labels.FINISH_YESTERDAYS), {"do": "resume", "to": yesterdays.id}),
        Choice(say(labels.START_TODAYS), {"do": "daily", "confirmed": True}, "main"),
    ]
    return Ask([questions.which_daily(closes)], choices)


def which_game(games: Sequence[GameView]) -> Ask:
    def going_to(game: GameView) -> Choice:
        label = " · ".join([*facts.about(game), facts.result_line(game)])
        return Choice(label, {"do": "resume", "to": game.id}, "main")

    choices = [*map(going_to, games), Choice(say(labels.BACK))]
    return Ask([say("Go to which game? This one waits for you.")], choices)
