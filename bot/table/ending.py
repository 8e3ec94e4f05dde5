"""The result of a finished game, with its place."""

from __future__ import annotations

from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Tier, Visitor
from bot.services import challenges, leaderboards, stats
from bot.services.app import App
from bot.table.replies import Json
from engine import Scoring
from renderer.figures import clock, score
from renderer.words import dollars, number, say, say_n


async def result_json(app: App, visitor: Visitor, game: GameView) -> Json:
    lines = [_verdict(game), await _running_total(app, game)]
    if earned := [say(ACHIEVEMENTS[key].name) for key in game.earned]:
        lines.append(
            say_n(
                "{n} new achievement: {names}",
                "{n} new achievements: {names}",
                len(earned),
                names=", ".join(earned),
            )
        )
    return {
        "title": say("You won!") if game.won else say("Game over"),
        "place": await _place(app, visitor, game),
        "figures": [
            (say("Score"), score(game.total, game.rules.scoring)),
            (say("Moves"), number(game.moves)),
            (say("Time"), clock(game.seconds)),
        ],
        "lines": [line for line in (_bonus(game), *lines) if line],
    }


def _bonus(game: GameView) -> str:
    if not game.bonus:
        return ""
    return say("Points {points} + time bonus {bonus}", points=game.score, bonus=game.bonus)


def _verdict(game: GameView) -> str:
    if not game.won:
        ran_out = game.finished_at == game.secret_until
        if ran_out and game.kind is Kind.DAILY:
            return say("The daily closed before you finished.")
        if ran_out and game.kind is Kind.CHALLENGE:
            return say("The challenge closed before you finished.")
        return say("{home} of 52 home", home=game.knowledge.cards_home)
    match game.tier:
        case Tier.CLEAN:
            return say("A clean win: no help, and no second look at a card.")
        case Tier.RETRIED:
            return say("Won without help, after going back.")
        case Tier.HELPED:
            return say("Won with help.")


async def _place(app: App, visitor: Visitor, game: GameView) -> str:
    """Among the others who have played the same deal, if it is ranked."""
    if game.challenge_id:
        card = await challenges.card_if_any(app, game.challenge_id, visitor.id)
        if card and card.own:
            return say("Place {place} of {players}", place=card.own.place, players=card.players)
    if game.kind is Kind.DAILY and game.day:
        own = await leaderboards.place_on_day(app, visitor.guild_id, game.day, visitor.id)
        if own:
            return say(
                "Place {place} of {players} in your server.", place=own.place, players=own.players
            )
    return ""


async def _running_total(app: App, game: GameView) -> str:
    """A Vegas game's bankroll, or a daily's streak."""
    if game.rules.scoring is Scoring.VEGAS and game.kind.in_stats:
        draw = game.rules.draw
        total = dollars(await stats.bankroll(app, game.player_id, draw))
        return say("Your draw {draw} bankroll is {dollars}.", draw=draw, dollars=total)
    if game.kind is Kind.DAILY:
        streak = (await stats.streaks(app, game.player_id)).won.at(app.clock())
        return say_n("Daily streak: {n} day.", "Daily streak: {n} days.", streak) if streak else ""
    return ""
