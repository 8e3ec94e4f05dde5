"""Giving a game its place in a challenge, in the transaction that changes the game."""

from __future__ import annotations

from bot.domain.game_record import GameRecord
from bot.domain.live_cards import CardKind
from bot.domain.records import Challenge
from bot.domain.standings import Unfinished, Win
from bot.storage import challenge_standings, challenges, live_cards
from bot.storage.database import Connection
from bot.storage.sort_keys import keys_of


async def post_attempt(connection: Connection, record: GameRecord) -> None:
    """Does nothing for another kind of game, or for an attempt that outlived its challenge."""
    if record.challenge_id and (card := await challenges.get(connection, record.challenge_id)):
        await post(connection, card, record)


async def post(connection: Connection, card: Challenge, record: GameRecord) -> None:
    """`record` is the challenger's game, or an attempt that was begun from `card`."""
    win = Win(record.tier, record.game.moves, int(record.seconds))
    keys = keys_of(win if record.won else Unfinished(record.board.cards_home), record.acted_at)
    await challenge_standings.post(
        connection, card.game_id, record.player_id, keys, outside_servers=not card.guild_id
    )
    await live_cards.mark_behind(connection, CardKind.CHALLENGE, [card.game_id])
