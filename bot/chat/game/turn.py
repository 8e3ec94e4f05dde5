"""One player at one game: what every action on a board is given."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from bot.chat.game.board import Showing, board_screen
from bot.chat.game.controls import Controls
from bot.chat.game.result import result_screen
from bot.chat.request import Request
from bot.chat.screen import Edit, Screen
from bot.chat.social.challenge_card import card_screen
from bot.domain.records import GameRecord, Player
from bot.services import challenges
from bot.services.app import App


@dataclass(frozen=True, slots=True)
class Turn:
    request: Request
    player: Player
    record: GameRecord

    @property
    def app(self) -> App:
        return self.request.app

    @property
    def controls(self) -> Controls:
        return Controls(self.record)

    async def show(self, showing: Showing | str = "") -> Screen:
        showing = Showing(showing) if isinstance(showing, str) else showing
        if self.record.outcome:
            return await result_screen(self.request, self.player, self.record, showing.note)
        return await board_screen(self.player, self.record, self.app.clock(), showing)

    async def show_fresh(self, note: str = "") -> Screen:
        return replace(await self.show(note), fresh=True)

    async def show_after(self, record: GameRecord, showing: Showing | str = "") -> Screen:
        """The game as an action has just left it."""
        screen = await replace(self, record=record).show("" if record.outcome else showing)
        if record.outcome and record.challenge_id:
            return replace(
                screen, afterwards=[partial(_card_update, self.app, record.challenge_id)]
            )
        return screen


async def _card_update(app: App, challenge_id: int) -> Edit | None:
    table = await challenges.table(app, challenge_id)
    channel, message = table.challenge.channel_id, table.challenge.message_id
    return (
        Edit(card_screen(table, app.clock()), (channel, message)) if channel and message else None
    )
