"""A Discord on 127.0.0.1, for the real process to talk to. It refuses what Discord refuses.

async with Discord() as discord:
    ...  # Start the bot with `discord.environment`, then act through `people.Person`.

If KLONDIKE_RECORD_REQUESTS names a file, each request is added to it as a line of JSON.
"""

import asyncio
import json
import os
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from aiohttp import web

from tests.process.gateway import Gateway
from tests.process.payloads import (
    APPLICATION,
    APPLICATION_INFO,
    BOT_USER,
    EPHEMERAL,
    LOADING,
    TOKEN,
    Message,
    broken_limit,
    member_payload,
    user_payload,
)

DEADLINE = 3
DISCORD_EPOCH = 1_420_070_400
UPLOADS_LIMITED = 400001
PLACEHOLDER = "One moment…"
"""What the bot puts in a deferred message that it is about to replace."""
POST, THINK, WAIT, UPDATE, SUGGEST, FORM = 4, 5, 6, 7, 8, 9
EDITS_BY_TOKEN, EDITS_BY_CHANNEL = (5, 2), (5, 5)
"""How many are let through, in how many seconds. Discord does not publish either figure."""


@dataclass
class Exchange:
    """One interaction, and all that the bot did with its token."""

    id: int
    channel_id: int
    pressed: Message | None
    guild_id: int | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    kind: int | None = None
    """Of the first answer."""
    answered_in: float | None = None
    shown_in: float | None = None
    original: Message | None = None
    followups: list = field(default_factory=list)
    choices: list | None = None
    form: dict | None = None
    """The modal that it opened."""
    expired: bool = False
    shown: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once there is more to see than a deferral."""

    @property
    def token(self):
        return f"interaction-token-{self.id}"

    @property
    def message(self):
        return self.followups[-1] if self.followups else self.original

    def show(self):
        self.shown_in = self.shown_in or time.perf_counter() - self.sent_at
        self.shown.set()


@dataclass
class Fault:
    """What to do to one request whose path contains `path`."""

    status: int | None = None
    code: int = 0
    path: str = "/callback"
    headers: dict = field(default_factory=dict)
    taken: bool = False
    """Whether the request takes effect all the same."""
    hang_up: bool = False
    retry_after: float = 0.05
    is_global: bool = False
    """With `retry_after`, what a 429 says. discord.py heeds them only beside a `Via` header."""
    hold: asyncio.Event | None = None
    """The request waits for this."""
    met: asyncio.Event = field(default_factory=asyncio.Event)


class Refused(Exception):
    def __init__(self, status, code, message):
        self.response = _json({"code": code, "message": message}, status)


class Discord:
    def __init__(self):
        self.gateway = Gateway()
        self.application = dict(APPLICATION_INFO)
        self.starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.commands, self.syncs = [], 0
        self.exchanges, self.messages = {}, {}
        self.posts = []
        """Messages sent to a channel, not in answer to an interaction."""
        self.members = {}
        """The ids of each member's roles, by server and user. Acting in a server joins it."""
        self.faults = []
        self.requests = deque(maxlen=1000)
        """The time, method and path of the latest."""
        self.refusals = []
        """Requests that broke one of Discord's rules."""
        self.late = []
        """Exchanges first answered past the deadline. They are let through, for slow machines."""
        self.clock_ahead = 0
        """Seconds by which Discord's clock is ahead of this machine's."""
        self.without_uploads = set()
        """Servers in which Discord takes no files."""
        self.rate_limited = []
        """The message of each edit that was answered with a 429."""
        self.on_edit = lambda message: None
        self._edits = defaultdict(deque)
        self._by_nonce = {}
        self._serials = count()
        self._record = os.environ.get("KLONDIKE_RECORD_REQUESTS")

    async def __aenter__(self):
        app = web.Application(middlewares=[self._gate], client_max_size=11 << 20)
        hook = f"/api/webhooks/{APPLICATION}/{{token}}"
        commands = f"/api/applications/{APPLICATION}/commands"
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_post(hook, self._follow_up)
        app.router.add_route("*", hook + "/messages/{message}", self._by_token)
        app.router.add_post("/api/channels/{channel}/messages", self._post)
        app.router.add_post("/api/users/@me/channels", _open_dm)
        app.router.add_patch("/api/channels/{channel}/messages/{message}", self._by_channel)
        member = "/api/guilds/{guild}/members/{user}"
        app.router.add_get(member, self._member)
        app.router.add_put(member + "/roles/{role}", self._change_role)
        app.router.add_delete(member + "/roles/{role}", self._change_role)
        app.router.add_put(commands, self._sync)
        app.router.add_get(commands, _serving(lambda: self.commands))
        app.router.add_get("/api/users/@me", _serving(lambda: BOT_USER))
        app.router.add_get("/api/oauth2/applications/@me", _serving(lambda: self.application))
        app.router.add_get("/api/gateway/bot", _serving(self._gateway_info))
        app.router.add_get("/gateway", self.gateway.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{address}/api", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def environment(self):
        urls = {"DISCORD_API_URL": self.api_url, "DISCORD_GATEWAY_URL": self.gateway.url}
        return urls | {"DISCORD_TOKEN": TOKEN}

    def new_id(self, age=0):
        """A snowflake, which holds the time at which it was made."""
        milliseconds = int((time.time() + self.clock_ahead - age - DISCORD_EPOCH) * 1000)
        return milliseconds << 22 | next(self._serials) % (1 << 22)

    def open_exchange(self, channel_id, pressed, guild_id=None, age=0):
        exchange = Exchange(self.new_id(age), channel_id, pressed, guild_id, expired=age > DEADLINE)
        self.exchanges[exchange.token] = exchange
        return exchange

    def fail(self, *args, **how):
        self.faults.append(Fault(*args, **how))
        return self.faults[-1]

    @web.middleware
    async def _gate(self, request, handler):
        self.requests.append((time.monotonic(), request.method, request.path))
        if request.path == "/gateway":
            return await handler(request)
        try:
            await request.read()
        except ConnectionError:  # The bot was killed in the middle of an upload.
            return web.Response(status=400)
        if self._record:
            await _record(request, self._record)
        by_token = "token" in request.match_info
        if not by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        try:
            if fault := next((f for f in self.faults if f.path in request.path), None):
                self.faults.remove(fault)
                return await self._misbehave(fault, request, handler)
            if self.without_uploads and await self._is_barred_upload(request):
                return _json({"code": UPLOADS_LIMITED, "message": "Uploads are limited"}, 403)
            return await handler(request)
        except Refused as refusal:
            self.refusals.append(f"{request.method} {request.path}: {refusal.response.text}")
            return refusal.response

    async def _is_barred_upload(self, request):
        exchange = self.exchanges.get(request.match_info.get("token"))
        return exchange and exchange.guild_id in self.without_uploads and (await _read(request))[1]

    async def _misbehave(self, fault, request, handler):
        fault.met.set()
        if fault.hold:
            await fault.hold.wait()
            return await handler(request)
        if fault.taken:
            await handler(request)
        if fault.hang_up:
            request.transport.abort()
        if fault.code == 10062:
            self.exchanges[request.match_info["token"]].expired = True
        body = {"code": fault.code, "message": "Injected", "retry_after": fault.retry_after}
        body["global"] = fault.is_global
        return _json(body, fault.status or 500, fault.headers)

    async def _callback(self, request):
        body, files = await _read(request)
        exchange = self.exchanges.get(request.match_info["token"])
        if exchange is None or exchange.expired:
            raise Refused(404, 10062, "Unknown interaction")
        if exchange.kind:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        kind, data = body["type"], body.get("data") or {}
        if kind in (WAIT, UPDATE) and not exchange.pressed:
            raise Refused(400, 50035, "Only a press has a message to update")
        if kind == FORM:
            exchange.form = data
        else:
            _check(data, files)
        exchange.kind, exchange.answered_in = kind, time.perf_counter() - exchange.sent_at
        if exchange.answered_in > DEADLINE:
            self.late.append(exchange)
        exchange.original, exchange.choices = exchange.pressed, data.get("choices")
        if kind in (POST, THINK):
            exchange.original = self._message(exchange.channel_id, data.get("flags", 0) | LOADING)
        answer = {"interaction": {"id": str(exchange.id), "type": 3 if exchange.pressed else 2}}
        if kind in (POST, UPDATE):
            exchange.original.write(data, files)
            answer["resource"] = {"type": kind, "message": exchange.original.payload()}
        if kind not in (THINK, WAIT):
            exchange.show()
        wanted = request.query.get("with_response", "").lower() in ("1", "true")
        return _json(answer) if wanted else web.Response(status=204)

    async def _follow_up(self, request):
        exchange, (data, files) = self._answered(request), await _read(request)
        _check(data, files)
        # The first follow-up after "thinking" takes that message's place, and its privacy.
        if exchange.original.flags & LOADING:
            message = exchange.original
        else:
            message = self._message(exchange.channel_id, data.get("flags", 0) & EPHEMERAL)
            exchange.followups.append(message)
        message.write(data, files)
        exchange.show()
        return _json(message.payload())

    async def _by_token(self, request):
        exchange, name = self._answered(request), request.match_info["message"]
        own = {str(m.id): m for m in (exchange.original, *exchange.followups)}
        own["@original"] = exchange.original
        if name not in own or own[name].id not in self.messages:
            raise Refused(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages[own[name].id]
            return web.Response(status=204)
        if request.method == "PATCH":
            if refusal := self._too_many_edits(exchange.token, own[name], *EDITS_BY_TOKEN):
                return refusal
            own[name].write(*_check(*await _read(request)))
            self.on_edit(own[name])
            if own[name].content != PLACEHOLDER:
                exchange.show()
        return _json(own[name].payload())

    async def _post(self, request):
        data, files = _check(*await _read(request))
        if earlier := data.get("enforce_nonce") and self._by_nonce.get(data["nonce"]):
            return _json(earlier.payload())
        message = self._message(int(request.match_info["channel"]), 0)
        message.write(data, files)
        self.posts.append(message)
        self._by_nonce[data.get("nonce")] = message
        return _json(message.payload())

    async def _by_channel(self, request):
        message = self.messages.get(int(request.match_info["message"]))
        if message is None or message.private:
            raise Refused(404, 10008, "Unknown Message")
        if refusal := self._too_many_edits(message.channel_id, message, *EDITS_BY_CHANNEL):
            return refusal
        message.write(*_check(*await _read(request)))
        self.on_edit(message)
        return _json(message.payload())

    def _too_many_edits(self, bucket, message, most, seconds):
        """The 429 for an edit that is over its limit. No header warns of it beforehand."""
        times, now = self._edits[bucket], time.monotonic()
        while times and times[0] <= now - seconds:
            times.popleft()
        if len(times) < most:
            times.append(now)
            return None
        self.rate_limited.append(message)
        body = {"message": "Rate limited", "retry_after": times[0] + seconds - now, "global": False}
        return _json(body, 429, {"Via": "1.1 loopback"})

    async def _member(self, request):
        user_id, roles = request.match_info["user"], self._roles_of(request)
        if roles is None:  # Not a broken rule, as a bot has no other way to find out.
            return _json({"code": 10007, "message": "Unknown Member"}, 404)
        return _json(member_payload(user_payload(user_id, f"player{user_id}"), roles))

    async def _change_role(self, request):
        if (roles := self._roles_of(request)) is None:
            raise Refused(404, 10007, "Unknown Member")
        (roles.add if request.method == "PUT" else roles.discard)(int(request.match_info["role"]))
        return web.Response(status=204)

    def _roles_of(self, request):
        return self.members.get((int(request.match_info["guild"]), int(request.match_info["user"])))

    async def _sync(self, request):
        added = {"application_id": str(APPLICATION), "version": "1"}
        commands = await request.json()
        if any(old["type"] == 4 and old not in commands for old in self.commands):
            raise Refused(400, 50240, "You cannot remove this app's Entry Point command")
        installs = {str(kind) for command in commands for kind in command["integration_types"]}
        if not installs <= set(self.application["integration_types_config"]):
            raise Refused(400, 50035, "Invalid Form Body: integration_types")
        self.commands = [command | added | {"id": str(self.new_id())} for command in commands]
        self.syncs += 1
        return _json(self.commands)

    def _gateway_info(self):
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": self.starts}

    def _answered(self, request):
        exchange = self.exchanges.get(request.match_info["token"])
        if exchange is None or not exchange.kind:
            raise Refused(404, 10015, "Unknown Webhook")
        if exchange.expired:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return exchange

    def _message(self, channel_id, flags):
        message = Message(self.new_id(), channel_id, flags)
        self.messages[message.id] = message
        return message


async def _open_dm(request):
    """A user's DM has the user's own id."""
    user_id = (await request.json())["recipient_id"]
    return _json({"id": str(user_id), "type": 1, "recipients": [user_payload(user_id, "player")]})


def _serving(source):
    async def handler(request):
        return _json(source())

    return handler


def _json(body, status=200, headers=None):
    """discord.py takes a body for JSON only if its type has no charset after it."""
    headers = {"Content-Type": "application/json"} | (headers or {})
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _check(data, files):
    if limit := broken_limit(data, files):
        raise Refused(400, 50035, f"Invalid Form Body: {limit}")
    return data, files


async def _record(request, file):
    body, files = await _read(request)
    line = {
        "method": request.method,
        "path": request.path.removeprefix("/api"),
        "query": dict(request.query),
        "body": body,
        "files": [
            {"field": field.decode(), "name": name, "size": len(data)}
            for field, (name, data) in zip(
                re.findall(rb'name="([^"]+)"; filename=', await request.read()), files, strict=True
            )
        ],
    }
    with Path(file).open("a", encoding="utf-8") as lines:  # noqa: ASYNC230
        print(json.dumps(line), file=lines)


async def _read(request):
    """The payload and its files. Split by hand, as load tests share the CPU with the bot."""
    if not (body := await request.read()):
        return None, []
    _, multipart, boundary = request.headers["Content-Type"].partition("boundary=")
    if not multipart:
        return json.loads(body), []
    payload, files = None, []
    for part in body.split(b"--" + boundary.encode())[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if name := re.search(rb'filename="([^"]+)"', head):
            files.append((name[1].decode(), content))
        else:
            payload = json.loads(content)
    return payload, files
