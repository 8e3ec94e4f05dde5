"""How a game ended, and where that leaves its player."""

from __future__ import annotations

from dataclasses import dataclass

from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.game_view import GameView
from bot.domain.records import Kind
from bot.presenters import facts, levels, races
from bot.services.game.aftermath import Aftermath
from bot.services.social.challenges import ChallengeRefusal
from engine import Scoring
from engine.language import dollars, say, say_n
from engine.language.figures import clock
from engine.messages import later

NO_PLACE = later("You have no place, as you are hidden or off this server's leaderboards.")


@dataclass(frozen=True, slots=True)
class Ending:
    """Any part that does not apply is empty."""

    title: str
    summary: str
    """What the game is judged by."""
    points: str
    """Of a ranked win, whose summary leaves them out."""
    closing: str
    """That a daily or a challenge closed before the game was over."""
    place: str
    running_totals: list[str]
    """A bankroll, or streaks of dailies."""
    achievements: str
    level: str
    """What the game did to the player's level."""
    level_note: str
    new_level: str
    """A few words to celebrate one."""


def ending(game: GameView, after: Aftermath) -> Ending:
    points, change = "", game.level_change
    if game.kind.ranked and game.bonus:
        points = say("Points {points} + time bonus {bonus}", points=game.score, bonus=game.bonus)
    return Ending(
        _title(game),
        _summary(game),
        points,
        _closing(game) if game.ran_out and not game.race_id else "",
        _place(game, after),
        _running_totals(game, after),
        _achievements(game) if game.earned else "",
        levels.change_line(change) if change else "",
        levels.note(game, change, after.retries_to_make_up) if change else "",
        levels.banner(game),
    )


def _title(game: GameView) -> str:
    if not game.won:
        return say("The race is over") if game.race_id and game.ran_out else say("Game over")
    return say("All home!") if game.kind is Kind.RACE else say("You won!")


def _summary(game: GameView) -> str:
    if not game.won:
        return facts.cards_home(game.knowledge.cards_home)
    if game.kind is Kind.RACE:
        return clock(game.seconds)
    if game.kind.ranked:  # The score ranks nobody.
        against = [facts.against_par(game.moves - game.par)] if game.par else []
        return " · ".join([facts.tier(game.tier), *against])
    if game.rules.scoring is Scoring.VEGAS:
        return f"+{dollars(game.total)}"
    return say(
        "Points {points} + time bonus {bonus} = **total {total}**",
        points=game.score,
        bonus=game.bonus,
        total=game.total,
    )


def _closing(game: GameView) -> str:
    if game.won:
        return say("It closed with only Auto-complete left, so it was played out for you.")
    if game.kind is Kind.DAILY:
        return say("The daily closed before you finished.")
    return say("The challenge closed before you finished.")


def _place(game: GameView, after: Aftermath) -> str:
    if after.race:
        return races.place(after.race, game.player_id)
    if game.kind is Kind.CHALLENGE and not after.challenge:
        return say(ChallengeRefusal.DELETED.value)
    if after.place is None:
        return say(NO_PLACE) if after.challenge else ""
    place, players = after.place.place, after.place.players
    if game.kind is Kind.DAILY:
        return say("Place {place} of {players} in this server", place=place, players=players)
    return say("Place {place} of {players}", place=place, players=players)


def _running_totals(game: GameView, after: Aftermath) -> list[str]:
    lines, won, played = [], after.dailies_won, after.days_played
    if after.bankroll is not None:
        draw, total = game.rules.draw, dollars(after.bankroll)
        lines.append(say("Your draw {draw} bankroll is {dollars}.", draw=draw, dollars=total))
    if won:
        lines.append(say_n("🔥 {n} daily won in a row", "🔥 {n} dailies won in a row", won))
    if played > won:
        lines.append(say_n("📅 {n} day played in a row", "📅 {n} days played in a row", played))
    return lines


def _achievements(game: GameView) -> str:
    return say_n(
        "🏅 {n} new achievement: **{names}**",
        "🏅 {n} new achievements: **{names}**",
        len(game.earned),
        names=", ".join(say(ACHIEVEMENTS[key].name) for key in game.earned),
    )
