"""As much of a Discord client as the daily post, reminders and the champion's role need.

It costs far less than SimCord, drops a repeated nonce as Discord does, and can be made to fail.
"""

import asyncio
from types import SimpleNamespace

import discord

from bot.chat.scheduled import messages
from bot.chat.scheduled.outbox import Outbox

NONCE_SECONDS = 180


def http_fault(status, code=0, **headers):
    response = SimpleNamespace(status=status, reason="", headers=headers)
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
    return kind(response, {"code": code, "message": "Injected"})


class Mailroom:
    def __init__(self, clock):
        self.clock, self.shard_count, self.shard_ids = clock, 1, None
        self.sent = []
        """The time, channel and text of each message."""
        self.calls = 0
        self.fault = None
        """Raised by every call."""
        self.fault_after_taking = None
        """Raised by the next message, which is delivered all the same."""
        self._nonces = {}

    async def round(self, app, outbox=None):
        return await messages.run_round(self, app, outbox or Outbox(calls_a_second=10**6))

    def to(self, channel_id):
        return [text for _, channel, text in self.sent if channel == channel_id]

    def get_guild(self, guild_id):
        return None

    async def create_dm(self, user):
        """A player's DM has their id, made negative."""
        await self._call()
        return discord.Object(-user.id)

    def get_partial_messageable(self, channel_id):
        async def send(*, nonce, content, **_):
            await self._call()
            assert len(nonce) <= 25
            if self._nonces.get(nonce, 0) < self.clock.now - NONCE_SECONDS:
                self._nonces[nonce] = self.clock.now
                self.sent.append((self.clock.now, channel_id, content))
            fault, self.fault_after_taking = self.fault_after_taking, None
            if fault:
                raise fault
            return discord.Object(len(self.sent))

        return SimpleNamespace(send=send)

    async def _call(self):
        self.calls += 1
        await asyncio.sleep(0)
        if self.fault:
            raise self.fault
