"""Where a finished game leaves its player."""

from __future__ import annotations

from dataclasses import dataclass

from bot.domain.game_view import GameView
from bot.domain.race_card import RaceCard
from bot.domain.records import Kind
from bot.services.account import stats
from bot.services.app import App
from bot.services.game import ladder
from bot.services.social import challenge_cards, leaderboards
from bot.services.social.leaderboards import Place
from bot.services.together import race_cards
from engine import Scoring


@dataclass(frozen=True, slots=True)
class Aftermath:
    """Only what bears on the game's kind is filled in."""

    place: Place | None = None
    """Among those who played the same deal."""
    bankroll: int | None = None
    dailies_won: int = 0
    days_played: int = 0
    """This and `dailies_won` count days in a row."""
    challenge: challenge_cards.ChallengeCard | None = None
    race: RaceCard | None = None
    retries_to_make_up: int = 0
    """If they kept this clean win from raising the player's level."""


async def of(app: App, game: GameView, guild_id: int | None) -> Aftermath:
    if game.race_id:
        return Aftermath(race=await race_cards.read(app, game.race_id))
    if game.challenge_id:
        card = await challenge_cards.read(app, game.challenge_id, game.player_id)
        place = Place(card.own_place, card.players) if card and card.own_place else None
        return Aftermath(place, challenge=card)
    if game.kind is Kind.DAILY and game.day:
        place = await leaderboards.place_on_day(app, guild_id, game.day, game.player_id)
        streaks, now = await stats.streaks(app, game.player_id), app.clock()
        return Aftermath(place, dailies_won=streaks.won.at(now), days_played=streaks.played.at(now))
    bankroll = None
    if game.rules.scoring is Scoring.VEGAS and game.kind.in_stats:
        bankroll = await stats.bankroll(app, game.player_id, game.rules.draw)
    return Aftermath(bankroll=bankroll, retries_to_make_up=await ladder.holding_back(app, game))
