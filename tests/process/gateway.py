"""The websocket half of the loopback Discord: sessions, shards and resuming."""

import json
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web

from tests.process.payloads import APPLICATION, BOT_USER, TOKEN, guild_payload

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11


@dataclass
class Session:
    id: str
    shard: int
    shards: int
    socket: web.WebSocketResponse
    transport: object
    sequence: int = 0
    recent: deque = field(default_factory=lambda: deque(maxlen=100))

    def serves(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shards == self.shard

    async def dispatch(self, event, data):
        """An event that cannot be sent now is kept, for the session to be resumed."""
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)

    async def drop(self):
        self.transport.abort()

    async def ask_to_reconnect(self):
        await self.socket.send_json({"op": RECONNECT, "d": None})

    async def invalidate(self):
        self.id = ""
        await self.socket.send_json({"op": INVALID, "d": False})


class Gateway:
    def __init__(self):
        self.url = ""
        self.guilds = {}
        """Each server that the bot is in, and whether it is available."""
        self.sessions = {}
        """By shard."""
        self.identifies = []
        self.resumes = 0
        self.down = False
        self.close_code = None
        """If set, the answer to every identify."""
        self._ids = count(1)

    async def dispatch(self, event, data, guild_id):
        [session] = (each for each in self.sessions.values() if each.serves(guild_id))
        await session.dispatch(event, data)

    async def join(self, guild_id, *joined_at):
        self.guilds[guild_id] = True
        await self.dispatch("GUILD_CREATE", guild_payload(guild_id, *joined_at), guild_id)

    async def kick(self, guild_id):
        del self.guilds[guild_id]
        await self.dispatch("GUILD_DELETE", {"id": str(guild_id)}, guild_id)

    async def outage(self, guild_id):
        self.guilds[guild_id] = False
        await self.dispatch("GUILD_DELETE", {"id": str(guild_id), "unavailable": True}, guild_id)

    async def outage_unflagged(self, guild_id):
        """A second event for a server that is already away, without `unavailable`."""
        await self.dispatch("GUILD_DELETE", {"id": str(guild_id)}, guild_id)

    async def serve(self, request):
        if self.down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = frame.json()
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif sent["op"] == IDENTIFY:
                    await self._identify(socket, request.transport, sent["d"])
                elif sent["op"] == RESUME:
                    await self._resume(socket, request.transport, sent["d"])
        return socket

    async def _identify(self, socket, transport, data):
        self.identifies.append(time.monotonic())
        if code := (self.close_code if data["token"] == TOKEN else 4004):
            await socket.close(code=code)
            return
        session = Session(f"session-{next(self._ids)}", *data["shard"], socket, transport)
        guilds = {guild: up for guild, up in self.guilds.items() if session.serves(guild)}
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": data["shard"],
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in filter(guilds.get, guilds):
            await session.dispatch("GUILD_CREATE", guild_payload(guild) | {"unavailable": False})
        self.sessions[session.shard] = session

    async def _resume(self, socket, transport, data):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID, "d": False})
            return
        session.socket, session.transport = socket, transport
        for sequence, frame in list(session.recent):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumes += 1
