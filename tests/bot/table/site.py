"""The table's real server on a loopback port, and a caller that speaks to it as the page does."""

import secrets
from contextlib import AsyncExitStack

import aiohttp

from bot.runtime.drawing import Drawing
from bot.runtime.listening import free_port
from bot.services.account import table_sessions
from bot.table.server import serving_table
from renderer.requests import CardSheet

FAIR_DRAW_1 = {"draw": 1, "passes": 0, "scoring": "standard", "deals": "fair"}


class RememberedDrawing(Drawing):
    """A card sheet takes a second to draw, so every test shares those drawn so far."""

    drawn = {}  # noqa: RUF012

    async def draw(self, picture, look, player_id=None):
        if picture != CardSheet():
            return await super().draw(picture, look, player_id)
        if look not in self.drawn:
            self.drawn[look] = await super().draw(picture, look, player_id)
        return self.drawn[look]


class Site:
    def __init__(self, app, path="/"):
        self.app, self.port = app, free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = app.table_url = self.origin + path

    async def __aenter__(self):
        self._running, drawing = AsyncExitStack(), RememberedDrawing()
        self._running.push_async_callback(drawing.close)
        server = serving_table(self.app, drawing, "127.0.0.1", self.port)
        await self._running.enter_async_context(server)
        self.http = await self._running.enter_async_context(aiohttp.ClientSession())
        return self

    async def __aexit__(self, *_):
        await self._running.aclose()

    async def link(self, who, locale="en-US"):
        return f"{self.url}#{await table_sessions.new_link(self.app, who, locale)}"

    def caller(self):
        return Caller(self.http, self.url, self.origin)

    async def seat(self, who):
        caller = self.caller()
        assert await caller.redeem(await self.link(who)) == 200
        await caller.do("resume")
        return caller


class Caller:
    def __init__(self, http, url, origin):
        self.http, self.url, self.origin, self.session = http, url, origin, ""
        self.reply = self.body = self.text = None
        """The last reply that held a game, and the last answer of any kind, parsed and not."""

    @property
    def game(self):
        return self.reply["game"]

    async def post(self, path, body, **headers):
        usual = {
            "Origin": self.origin,
            "Authorization": f"Bearer {self.session}",
            "Content-Language": "en",
        }
        async with self.http.post(self.url + path, json=body, headers=usual | headers) as answer:
            self.text, self.body = await answer.text(), await answer.json()
            return answer.status

    async def redeem(self, link, nonce=None):
        asked = {"link": link.partition("#")[2], "nonce": nonce or secrets.token_hex()}
        status = await self.post("api/session", asked)
        self.session = self.body.get("session", self.session)
        return status

    async def send(self, do, **fields):
        """Returns the status. The game and the revision are by default those of the last reply."""
        on_board = (
            {"game": self.game["id"], "revision": self.game["revision"]} if self.reply else {}
        )
        status = await self.post("api/command", {"do": do, **on_board, **fields})
        if status == 200:
            self.reply = self.body
        return status

    async def do(self, do, **fields):
        assert await self.send(do, **fields) == 200, self.text
        return self.reply

    async def play(self, *moves):
        for move in moves:
            await self.do("play", moves=[str(move)])
        return self.reply

    async def choose(self, label):
        (choice,) = [c for c in self.reply["question"]["choices"] if label in c["label"]]
        return await self.do(**choice["command"])
