"""What a racer may not do in their game."""

from __future__ import annotations

import asyncio

from bot.domain import actions
from bot.domain.actions import Action
from bot.domain.game_record import GameRecord
from bot.services.game.access import Access
from bot.services.game.change import Change
from bot.services.together import race_endings
from engine import IllegalMove
from engine.messages import Code, later
from engine.notation.typed import read_known


class RaceRule(Code):
    NO_HELP = later("A race has no hints or other help.")
    NO_TYPING_AHEAD = later(
        "In a race, a list cannot go on past a card that you have not seen yet. Nothing was "
        "played: type fewer moves."
    )


class RaceAccess(Access):
    async def admit(self, action: Action) -> Change | None:
        await super().admit(action)
        if isinstance(action, actions.Hint | actions.Check | actions.Rewind):
            raise IllegalMove(RaceRule.NO_HELP())
        if isinstance(action, actions.Typed):
            known = self.record.game.knowledge()
            if await asyncio.to_thread(read_known, action.text, known, action.vocabulary) is None:
                raise IllegalMove(RaceRule.NO_TYPING_AHEAD())
        return None

    async def store_end(self, record: GameRecord, now: float) -> GameRecord:
        return await race_endings.finish(self.app, record, now)
