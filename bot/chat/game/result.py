"""The message of a finished game."""

from __future__ import annotations

from datetime import date

from bot.chat import buttons, wording
from bot.chat.game import rules_panel
from bot.chat.game.board import heading
from bot.chat.game.routes import DealAgain, Replay, Review
from bot.chat.request import Request
from bot.chat.screen import Button, Row, Screen, Style
from bot.chat.social import challenge_card
from bot.chat.social.routes import Compare, ItsLeaderboard, MakeChallenge, OpenReminder, Share
from bot.chat.together import race_card
from bot.domain.days import DAY, day_of, start_of
from bot.domain.game_view import GameView
from bot.domain.race_card import RaceCard
from bot.domain.races import Phase
from bot.domain.records import Kind, Player
from bot.presenters import labels, results
from bot.services.game import aftermath
from engine.language import say
from engine.messages import meaning
from renderer.requests import BoardPicture


async def result_screen(request: Request, player: Player, game: GameView, note: str = "") -> Screen:
    now = request.app.clock()
    after = await aftermath.of(request.app, game, request.visitor.guild_id)
    end = results.ending(game, after)
    mark = "⚔️ " if after.challenge else "🏁 " if after.race else ""
    lines = [
        heading(request.name, game),
        note,
        f"🎉 **{end.title}** {end.summary}" if game.won else f"**{end.title}** · {end.summary}",
        end.level,
        end.level_note and f"-# 💡 {end.level_note}",
        end.points and f"-# {end.points}",
        end.closing,
        end.place and f"{mark}{end.place}",
        *end.running_totals,
        challenge_card.to_beat(after.challenge, player.id) if after.challenge else "",
        _next_daily(game.day, now) if game.kind is Kind.DAILY and game.day else "",
        end.achievements,
    ]
    shows_cards = game.won or not game.is_public_result
    picture = BoardPicture(game.knowledge, banner=end.new_level) if shows_cards else None
    text = "\n".join(filter(None, lines))
    rows = _race_rows(game, after.race) if game.race_id else _rows(player, game)
    return Screen(text, rows, picture, private=game.private, shows_game=True)


def _next_daily(played: date, now: float) -> str:
    if played == day_of(now):
        return say("Next daily {when}.", when=wording.moment(start_of(played + DAY)))
    return say("A new /solitaire daily is open.")


def _race_rows(game: GameView, race: RaceCard | None) -> list[Row]:
    """A rematch waits for the race to end, so that everyone can be in it."""
    onward = [buttons.play_own_game()]
    if race and race.phase is Phase.OVER:
        onward.insert(0, race_card.rematch(race))
    return [
        onward,
        [Button(say(labels.REVIEW), Review(game.id)), Button(say("Replay"), Replay(game.id))],
    ]


def _rows(player: Player, game: GameView) -> list[Row]:
    onward = [Button(labels.new_deal(player.options.rules.scoring), DealAgain(game.id), Style.BLUE)]
    if game.kind is Kind.DAILY:
        onward.insert(0, Button(say("Share"), Share(game.id), Style.GREEN))
        onward.append(Button(say("Leaderboard"), ItsLeaderboard(game.id)))
    else:
        onward.append(rules_panel.opener(player.options, hidden=game.private))
    back = [Button(say(labels.REVIEW), Review(game.id)), Button(say("Replay"), Replay(game.id))]
    if game.kind is Kind.DAILY and game.day:
        remind, compare = (say("Remind me"), OpenReminder()), (say("Compare"), Compare(game.day))
        back.append(Button(*remind) if game.is_secret else Button(*compare))
    if game.may_become_a_challenge:
        back.append(Button(say(meaning("button", "Challenge")), MakeChallenge(game.id)))
    return [onward, back]
