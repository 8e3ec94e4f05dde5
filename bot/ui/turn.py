"""One player at one game: what every action on a board is given."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from bot.model import Match, Player
from bot.services import challenges
from bot.services.app import App
from bot.ui.board import Showing, board_screen
from bot.ui.challenge_card import card_screen
from bot.ui.controls import Controls
from bot.ui.request import Request
from bot.ui.result import result_screen
from bot.ui.screen import Edit, Screen


@dataclass(frozen=True, slots=True)
class Turn:
    request: Request
    player: Player
    match: Match

    @property
    def app(self) -> App:
        return self.request.app

    @property
    def controls(self) -> Controls:
        return Controls(self.match)

    async def show(self, showing: Showing | str = "") -> Screen:
        showing = Showing(showing) if isinstance(showing, str) else showing
        if self.match.outcome:
            return await result_screen(self.request, self.player, self.match, showing.note)
        return await board_screen(self.player, self.match, self.app.clock(), showing)

    async def show_fresh(self, note: str = "") -> Screen:
        return replace(await self.show(note), fresh=True)

    async def show_after(self, match: Match, showing: Showing | str = "") -> Screen:
        """The game as an action has just left it."""
        screen = await replace(self, match=match).show("" if match.outcome else showing)
        if match.outcome and match.challenge_id:
            return replace(screen, encores=[partial(_card_update, self.app, match.challenge_id)])
        return screen


async def _card_update(app: App, challenge_id: int) -> Edit | None:
    table = await challenges.table(app, challenge_id)
    channel, message = table.challenge.channel_id, table.challenge.message_id
    return (
        Edit(card_screen(table, app.clock()), (channel, message)) if channel and message else None
    )
