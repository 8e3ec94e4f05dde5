"""The rules by which many people share one game."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from bot.domain import actions
from bot.domain.actions import Action
from bot.domain.channels import Hand, Wish
from bot.domain.days import DAY
from bot.domain.errors import Conflict
from bot.domain.game_record import GameRecord
from bot.domain.records import Visitor
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import endings
from bot.services.game.access import Access
from bot.services.game.change import Change
from bot.services.social import servers
from bot.storage import channels, games, players
from bot.storage.database import Connection
from engine import IllegalMove
from engine.messages import Code, later, later_n

SECONDS_BETWEEN_OWN_TAPS = 4
SECONDS_PRESENT = 60
"""For how long after a press somebody counts as playing."""
_SECONDS_BETWEEN_NOTES = 10
"""A press that was not played is stored only this often, as a crowd makes many."""


class Turn(Code):
    WAIT = later_n(
        "You made the last move, so the others get a chance first. Try again in {n} second.",
        "You made the last move, so the others get a chance first. Try again in {n} seconds.",
    )
    NOT_YOUR_TAP = later("Undo takes back only your own move, and only while it is the last.")
    NO_HINTS_LEFT = later("This channel has used all its hints for this game.")
    NOT_HERE = later("A channel's game does not have that.")
    ALREADY_ASKED = later("You have asked already. A second player or a moderator must agree.")


@dataclass
class ChannelAccess(Access):
    """Anyone in the channel may press. `player` stands for the channel."""

    hands: list[Hand]
    is_stored: bool
    """Whether the visitor has played anything before."""

    @classmethod
    async def load(
        cls, app: App, visitor: Visitor, record: GameRecord, *, is_stored: bool
    ) -> ChannelAccess:
        async with app.db.read() as connection:
            channel = await players.get(connection, record.player_id)
            hands = await channels.hands_in(connection, record.id)
        if channel is None:  # It was deleted just then, and the game with it.
            raise Conflict
        return cls(app, visitor, channel, record, hands, is_stored)

    async def after_a_stale_press(self) -> GameRecord:
        """Somebody who is always beaten to it is still playing, and must get their chance."""
        await servers.check_others_can_play(self.app, self.visitor)
        now = self.app.clock()
        if not self.record.outcome and now - self._own.pressed_at > _SECONDS_BETWEEN_NOTES:
            await self._enrol()
            async with self.app.db.transaction() as connection:
                await players.lock(connection, self.visitor.id)
                await channels.note_press(connection, replace(self._own, pressed_at=now))
        return self.record

    async def admit(self, action: Action) -> Change | None:
        await servers.check_others_can_play(self.app, self.visitor)
        if isinstance(action, actions.Show):
            return None
        await self._enrol()
        match action:
            case actions.Redo() | actions.Check() | actions.Rewind() | actions.Typed():
                raise IllegalMove(Turn.NOT_HERE())
            case actions.Undo() if not self._moved_last or self.record.game.undone:
                raise IllegalMove(Turn.NOT_YOUR_TAP())
            case actions.Resign():
                return await self._ask_for_a_second(Wish.RESIGN)
            case actions.Restart() if self.record.game.log:
                return await self._ask_for_a_second(Wish.RESTART)
            case actions.Undo() | actions.Hint() | actions.Restart():
                return None
        self._check_turn()
        return None

    async def pay_for(self, change: Change) -> Change:
        """A hint costs one of the channel's few, and in return leaves the game clean."""
        if not change.record.helped:
            return change
        async with self.app.db.transaction() as connection:
            await self._lock(connection)
            channel, position = await channels.get(connection, self.player.id), self.record.acted_at
            if channel.hinted_at != position:
                if not channel.hints_left:
                    raise IllegalMove(Turn.NO_HINTS_LEFT())
                paid = replace(channel, hints_used=channel.hints_used + 1, hinted_at=position)
                await channels.save(connection, paid)
        return replace(change, record=self.record)

    async def store_move(self, record: GameRecord) -> GameRecord:
        async with self.app.db.transaction("moves") as connection:
            await self._note_move(connection, record)
            return await games.save(connection, record)

    async def store_end(self, record: GameRecord, now: float) -> GameRecord:
        async with self.app.db.transaction("endings") as connection:
            await self._note_move(connection, record)
            return await endings.finish(connection, record, now)

    @property
    def _own(self) -> Hand:
        own = (hand for hand in self.hands if hand.player_id == self.visitor.id)
        return next(own, Hand(self.visitor.id, self.record.id))

    @property
    def _others(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.player_id != self.visitor.id]

    @property
    def _moved_last(self) -> bool:
        return self._own.moved_at == self.record.acted_at

    def _check_turn(self) -> None:
        now = self.app.clock()
        has_company = any(now - hand.pressed_at < SECONDS_PRESENT for hand in self._others)
        wait = self.record.acted_at + SECONDS_BETWEEN_OWN_TAPS - now
        if has_company and self._moved_last and wait > 0:
            raise IllegalMove(Turn.WAIT(n=math.ceil(wait)))

    async def _ask_for_a_second(self, wish: Wish) -> Change | None:
        """None if the visitor may go ahead. Otherwise their wish is stored, and nothing moves."""
        record, own = self.record, self._own

        def has_asked(hand: Hand) -> bool:
            return (hand.wish, hand.wished_at) == (wish, record.acted_at)

        # Somebody who has deleted their data leaves taps that are nobody's.
        has_others_taps = len(own.taps) < len(record.game.taps())
        is_shared = has_others_taps or any(hand.moved_at for hand in self._others)
        is_abandoned = self.app.clock() - record.acted_at >= DAY.total_seconds()
        is_seconded = self.visitor.is_moderator or any(map(has_asked, self._others))
        if not is_shared or is_abandoned or is_seconded:
            return None
        if has_asked(own):
            raise IllegalMove(Turn.ALREADY_ASKED())
        async with self.app.db.transaction() as connection:
            await self._lock(connection)
            await channels.note_wish(connection, replace(own, wish=wish, wished_at=record.acted_at))
        return Change(record)

    async def _note_move(self, connection: Connection, record: GameRecord) -> None:
        await self._lock(connection)
        before, after = len(self.record.game.taps()), len(record.game.taps())
        if before and not after:
            await channels.clear_taps(connection, record.id)
        taps = (*(tap for tap in self._own.taps if tap < after), *range(before, after))
        moved = replace(self._own, taps=taps, pressed_at=record.acted_at, moved_at=record.acted_at)
        await channels.note_move(connection, moved)
        channel = await channels.get(connection, self.player.id)
        await channels.save(connection, replace(channel, used_at=record.acted_at))

    async def _lock(self, connection: Connection) -> None:
        """Raises `Conflict` if the game has moved on. A person is locked before a channel."""
        await players.lock(connection, self.visitor.id)
        await players.lock(connection, self.player.id)
        if await games.revision_of(connection, self.record.id) != self.record.revision:
            raise Conflict

    async def _enrol(self) -> None:
        if not self.is_stored:
            await visitors.enrol(self.app, self.visitor)
