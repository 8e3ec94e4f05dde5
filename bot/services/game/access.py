"""What a visitor may do in a game, and what goes with storing it. That depends on its kind."""

from __future__ import annotations

from dataclasses import dataclass

from bot.domain.actions import Action
from bot.domain.game_record import GameRecord
from bot.domain.records import Kind, Player, Visitor
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import endings
from bot.services.game.change import Change
from bot.services.social import challenge_places, leaderboards
from bot.storage import games, players


@dataclass
class Access:
    """To the visitor's own game. A race and a channel's game each have a subclass."""

    app: App
    visitor: Visitor
    player: Player
    """Whose game it is, and whose settings apply."""
    record: GameRecord

    async def after_a_stale_press(self) -> GameRecord:
        """The game to show. If this one has ended and another is in play, that one."""
        record = self.record
        if record.outcome and self.player.game_id != record.id:
            _, current = await visitors.find_with_game(self.app, self.visitor)
            record = current if current and not current.outcome else record
        await visitors.make_current(self.app, self.player, record)
        return record

    async def admit(self, action: Action) -> Change | None:
        """Raises `IllegalMove` to forbid `action`, or returns what is to happen in its place."""
        await visitors.make_current(self.app, self.player, self.record)
        return None

    async def pay_for(self, change: Change) -> Change:
        """`change` as it is to be saved, once it is known what the action gave."""
        return change

    async def store_move(self, record: GameRecord) -> GameRecord:
        if record.kind.ranked and record.board.cards_home != self.record.board.cards_home:
            async with self.app.db.transaction("moves") as connection:
                await players.lock(connection, record.player_id)
                if record.kind is Kind.DAILY:
                    await leaderboards.post_attempt(connection, record)
                await challenge_places.post_attempt(connection, record)
                return await games.save(connection, record)
        async with self.app.db.write() as connection:
            return await games.save(connection, record)

    async def store_end(self, record: GameRecord, now: float) -> GameRecord:
        async with self.app.db.transaction("endings") as connection:
            await players.lock(connection, record.player_id)
            return await endings.finish(connection, record, now)
