"""The message of a finished game."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game import rules_panel
from bot.chat.game.board import small_print, status
from bot.chat.game.controls import new_deal_label
from bot.chat.game.routes import DealAgain, Replay, Review
from bot.chat.request import Request
from bot.chat.screen import Button, Row, Screen, Style
from bot.chat.social import challenge_card, daily_standing
from bot.chat.social.routes import Compare, ItsLeaderboard, MakeChallenge, OpenReminder, Share
from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.actions import Result
from bot.domain.days import DAY, day_of, start_of
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Player
from bot.services import stats
from engine import Scoring
from engine.messages import meaning
from renderer.requests import BoardPicture
from renderer.words import say, say_n


async def just_ended_screen(request: Request, result: Result) -> Screen:
    game = result.game
    screen = await result_screen(request, result.player, game, wording.told(*result.notes))
    if game.challenge_id:
        return replace(screen, afterwards=await challenge_card.updates(request, game.challenge_id))
    return screen


async def result_screen(request: Request, player: Player, game: GameView, note: str = "") -> Screen:
    now = request.app.clock()
    lines = [small_print(request.name, game), f"**{status(game)}**", note, _verdict(game)]
    if game.rules.scoring is Scoring.VEGAS and game.kind.in_stats:
        draw = game.rules.draw
        total = wording.dollars(await stats.bankroll(request.app, player.id, draw))
        lines.append(say("Your draw {draw} bankroll is {dollars}.", draw=draw, dollars=total))
    if game.kind is Kind.DAILY and game.day:
        lines += await daily_standing.standing_lines(request, game)
        if game.day == day_of(now):
            lines.append(say("Next daily {when}.", when=wording.moment(start_of(game.day + DAY))))
        else:
            lines.append(say("A new /solitaire daily is open."))
    if game.challenge_id:
        lines += await challenge_card.standing_lines(request.app, game)
    if earned := [say(ACHIEVEMENTS[key].name) for key in game.earned]:
        lines.append(
            say_n(
                "🏅 {n} new achievement: **{names}**",
                "🏅 {n} new achievements: **{names}**",
                len(earned),
                names=", ".join(earned),
            )
        )
    # The game may yet become a challenge, so in public the cards of a loss are put away.
    picture = BoardPicture(game.knowledge) if game.won or game.private else None
    text = "\n".join(filter(None, lines))
    return Screen(text, _rows(player, game, now), picture, private=game.private, shows_game=True)


def _verdict(game: GameView) -> str:
    ran_out = game.kind.ranked and game.finished_at == game.secret_until
    if not game.won:
        over = say("**Game over**, with {home} of 52 cards home.", home=game.knowledge.cards_home)
        if ran_out and game.kind is Kind.DAILY:
            return f"{over} {say('The daily closed before you finished.')}"
        return f"{over} {say('The challenge closed before you finished.')}" if ran_out else over
    if game.kind.ranked:
        return _ranked_win(game, played_out=ran_out)
    if game.rules.scoring is Scoring.VEGAS:
        return say("🎉 **You won** {dollars}!", dollars=wording.dollars(game.total))
    return say(
        "🎉 **You won!** Points {points} + time bonus {bonus} = **total {total}**",
        points=game.score,
        bonus=game.bonus,
        total=game.total,
    )


def _ranked_win(game: GameView, *, played_out: bool) -> str:
    """The tier and par come first here, as the score ranks nobody."""
    against = [wording.against_par(game.moves - game.par)] if game.par else []
    result = " · ".join([wording.tier(game.tier), *against])
    lines = [say("🎉 **You won!** {result}", result=result)]
    if game.bonus:
        points = say("Points {points} + time bonus {bonus}", points=game.score, bonus=game.bonus)
        lines.append(f"-# {points}")
    if played_out:
        lines.append(say("It closed with only Auto-complete left, so it was played out for you."))
    return "\n".join(lines)


def _rows(player: Player, game: GameView, now: float) -> list[Row]:
    onward = [Button(new_deal_label(player.options), DealAgain(game.id), Style.BLUE)]
    if game.kind is Kind.DAILY:
        onward.insert(0, Button(say("Share"), Share(game.id), Style.GREEN))
        onward.append(Button(say("Leaderboard"), ItsLeaderboard(game.id)))
    else:
        onward.append(rules_panel.opener(player.options, hidden=game.private))
    back = [Button(say("Review"), Review(game.id)), Button(say("Replay"), Replay(game.id))]
    is_secret = now < game.secret_until
    if game.kind is Kind.DAILY and game.day:
        remind, compare = (say("Remind me"), OpenReminder()), (say("Compare"), Compare(game.day))
        back.append(Button(*remind) if is_secret else Button(*compare))
    if game.kind is not Kind.PRACTICE and not is_secret and not game.shown:
        back.append(Button(say(meaning("button", "Challenge")), MakeChallenge(game.id)))
    return [onward, back]
