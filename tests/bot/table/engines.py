"""One small way to drive Chromium, Firefox and WebKit, each as Debian ships it.

Playwright works only with its own builds of the last two, so they are driven by WebDriver.
"""

import asyncio
import json
import os
import shutil
import signal
import tempfile
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import aiohttp

from bot.runtime.listening import free_port
from tests.bot.table.browser import chromium

PROGRAMS = {
    "chromium": ["chromium"],
    "firefox": ["firefox-esr"],
    "webkit": ["WebKitWebDriver", "xvfb-run"],
}
LEFT, RIGHT = 0, 2
_ESCAPE = "\ue00c"
_PATIENCE = 90


def is_installed(name):
    return all(map(shutil.which, PROGRAMS[name]))


def started(name):
    return {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[name]()


class _WebDriver:
    """The mouse and the keyboard, which both versions of the protocol describe alike."""

    async def mouse(self, *steps):
        """A step is a point to move to, or "down" or "up" with a button."""
        actions = [
            {"type": f"pointer{first.title()}", "button": second}
            if isinstance(first, str)
            else {"type": "pointerMove", "x": round(first), "y": round(second), "duration": 0}
            for first, second in steps
        ]
        await self._act({"type": "pointer", "id": "mouse", "actions": actions})

    async def escape(self):
        actions = [{"type": kind, "value": _ESCAPE} for kind in ("keyDown", "keyUp")]
        await self._act({"type": "key", "id": "keys", "actions": actions})


class _WebKit(_WebDriver):
    def __init__(self, http, url):
        self._http, self._url = http, url

    async def call(self, path, **body):
        async with self._http.post(self._url + path, json=body) as answer:
            value = (await answer.json())["value"]
        assert answer.ok, value
        return value

    async def goto(self, url):
        await self.call("/url", url=url)

    async def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return await self.call("/execute/sync", script=script, args=arguments)

    async def resize(self, width, height):
        bars = await self.run("() => outerHeight - innerHeight")
        await self.call("/window/rect", width=width, height=height + bars)

    async def _act(self, source):
        await self.call("/actions", actions=[source])


class _Firefox(_WebDriver):
    def __init__(self, socket):
        self._socket, self._ids, self.tab = socket, count(1), {}

    async def call(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        answer = await self._socket.receive_json(timeout=_PATIENCE)
        assert answer["type"] == "success", answer
        return answer["result"]

    async def goto(self, url):
        await self.call("browsingContext.navigate", **self.tab, url=url, wait="complete")

    async def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        expression = f"(async () => JSON.stringify((await {call}) ?? null))()"
        done = await self.call(
            "script.evaluate", expression=expression, target=self.tab, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    async def resize(self, width, height):
        size = {"width": width, "height": height}
        await self.call("browsingContext.setViewport", **self.tab, viewport=size)

    async def _act(self, source):
        await self.call("input.performActions", **self.tab, actions=[source])


class _Chromium:
    def __init__(self, page):
        self._page, self.goto = page, page.goto

    async def run(self, function, *arguments):
        return await self._page.evaluate(f"(given) => ({function})(...given)", list(arguments))

    async def resize(self, width, height):
        await self._page.set_viewport_size({"width": width, "height": height})

    async def mouse(self, *steps):
        mouse = self._page.mouse
        for first, second in steps:
            if isinstance(first, str):
                await getattr(mouse, first)(button="right" if second == RIGHT else "left")
            else:
                await mouse.move(first, second)

    async def escape(self):
        await self._page.keyboard.press("Escape")


@asynccontextmanager
async def _chromium():
    async with chromium() as browser:
        yield _Chromium(await browser.new_page())


@asynccontextmanager
async def _firefox():
    command = ["firefox-esr", "--headless", "--no-remote", "--remote-debugging-port", "0"]
    offline = {"user.js": 'user_pref("network.dns.disabled", true);'}
    async with (
        _running(*command, "--profile", ".", files=offline) as log,
        aiohttp.ClientSession() as http,
    ):
        async with asyncio.timeout(_PATIENCE):
            await log.readuntil(b"listening on ")
            address = (await log.readline()).decode().strip()
        async with http.ws_connect(f"{address}/session", max_msg_size=0) as socket:
            firefox = _Firefox(socket)
            await firefox.call("session.new", capabilities={})
            tab = await firefox.call("browsingContext.create", type="tab")
            firefox.tab = {"context": tab["context"]}
            yield firefox


@asynccontextmanager
async def _webkit():
    url = f"http://127.0.0.1:{(port := free_port())}/session"
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    async with (
        _running(*screen, "WebKitWebDriver", f"--port={port}"),
        aiohttp.ClientSession() as http,
    ):
        wanted, session = {"alwaysMatch": {"timeouts": {"script": 1000 * _PATIENCE}}}, None
        async with asyncio.timeout(_PATIENCE):
            while not session:
                await asyncio.sleep(0.1)
                with suppress(aiohttp.ClientConnectorError):
                    session = await _WebKit(http, url).call("", capabilities=wanted)
        yield _WebKit(http, f"{url}/{session['sessionId']}")


@asynccontextmanager
async def _running(*command, files=()):
    """In a home of its own. Yields its log, and ends it with all that it began."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for name in files:
            await asyncio.to_thread(Path(home, name).write_text, files[name])
        # With no graphics card, WebKit draws many times faster without its compositor.
        own = {"HOME": home, "TMPDIR": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=home,
            env=os.environ | own,
            stdout=DEVNULL,
            stderr=PIPE,
            start_new_session=True,
        )
        try:
            yield process.stderr
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            await process.wait()
