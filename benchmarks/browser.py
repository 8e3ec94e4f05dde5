"""The browser table, served by the real `klondike run`.

python -m benchmarks.browser [weight] [dragging] [crowd] [--short]

Chromium, the loopback Discord and the players run on the same cores as the bot.
"""

import argparse
import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median, quantiles
from typing import Any

import aiohttp

from benchmarks.crowd import paced, seat
from benchmarks.gauges import cpu_seconds, missed, ms, report, running
from benchmarks.load import HINTS, report_times
from bot.runtime.listening import free_port
from engine import Card, Move
from tests.bot.table.browser import Tab, chromium
from tests.bot.table.site import FAIR_DRAW_1, Caller
from tests.process.people import WIN, Person
from tests.process.running import Bot

PHONE = {
    "viewport": {"width": 390, "height": 780},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
SLOWDOWN = 4
FRAME = 1 / 60
PLAYERS = 200
MOVES_A_GAME = 100

_ONE_SQUARE = """<meta name="viewport" content="width=device-width">
<body style="margin: 0; height: 100vh; touch-action: none"
  onpointermove="square.style.translate = `${event.x}px ${event.y}px`">
<div id="square" style="width: 50px; height: 150px; background: red; will-change: translate">"""
_RECORD_FRAMES = """() => {
    const log = { gaps: [], lags: [], drops: [] };
    window.takeLog = () => Object.fromEntries(Object.keys(log).map((k) => [k, log[k].splice(0)]));
    let [last, movedAt, droppedAt, isDown] = [0, 0, 0, false];
    addEventListener("pointerdown", () => (isDown = true), true);
    addEventListener("pointermove", (event) => (movedAt ||= event.timeStamp), true);
    addEventListener("pointerup", (up) => ([isDown, droppedAt] = [false, up.timeStamp]), true);
    const frame = (now) => {
        if (isDown && last) log.gaps.push((now - last) / 1000);
        if (movedAt) log.lags.push((performance.now() - movedAt) / 1000);
        if (droppedAt) log.drops.push((performance.now() - droppedAt) / 1000);
        [last, movedAt, droppedAt] = [now, 0, 0];
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}"""


@asynccontextmanager
async def with_table(*, warm: bool, **settings: Any) -> AsyncIterator[Bot]:
    port = str(free_port())
    address = {"TABLE_URL": f"http://127.0.0.1:{port}", "TABLE_PORT": port}
    async with running(warm=warm, **address, **settings) as bot:
        yield bot


async def link_for(person: Person) -> str:
    return str((await person.slash("solitaire table")).message.controls[0]["url"])


async def weight(short: bool) -> None:
    """Everything that crosses the network, headers included, until the cards are on the table."""
    async with with_table(warm=False, solver=False) as bot, chromium() as browser:
        person = Person(bot.discord, 1)
        await person.deal()
        tab, sizes = Tab(await browser.new_page(**PHONE)), []
        session = await tab.page.context.new_cdp_session(tab.page)
        session.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        await session.send("Network.enable")
        await tab.open(await link_for(person))
        await tab.page.wait_for_load_state("networkidle")
        figure = f"{sum(sizes) / 1000:.0f} KB, of which the cards are {max(sizes) / 1000:.0f} KB"
        report("First load", figure, "< 250 KB", sum(sizes) < 250_000)
        sizes.clear()
        await tab.page.reload(wait_until="networkidle")
        report("A reload", f"{sum(sizes) / 1000:.0f} KB")


async def drag_about(tab: Tab, start: list[float], drags: int) -> dict[str, list[float]]:
    """Carry whatever is at `start` down the screen for two seconds, and let it fall back.

    The first drag is at full speed, and gives the CPU time of the page's thread for each frame.
    """

    async def drag() -> None:
        # Chromium moves the finger itself, so this process takes no CPU from the page.
        path = {"x": start[0], "y": start[1], "xDistance": 20, "yDistance": 300, "speed": 150}
        await tab.devtools("Input.synthesizeScrollGesture", gestureSourceType="touch", **path)
        await asyncio.sleep(0.4)

    await tab.page.evaluate(_RECORD_FRAMES)
    await tab.devtools("Performance.enable", timeDomain="threadTicks")
    await drag()
    metrics = (await tab.devtools("Performance.getMetrics"))["metrics"]
    (busy,) = (each["value"] for each in metrics if each["name"] == "TaskDuration")
    moves = len((await tab.page.evaluate("takeLog()"))["lags"])

    await tab.devtools("Emulation.setCPUThrottlingRate", rate=SLOWDOWN)
    for _ in range(drags):
        await drag()
    return {**await tab.page.evaluate("takeLog()"), "cpu": [busy / moves]}


def report_frames(name: str, log: dict[str, list[float]], *, is_baseline: bool = False) -> None:
    rate = len(log["gaps"]) / sum(log["gaps"])
    late = sum(gap > 1.5 * FRAME for gap in log["gaps"]) / len(log["gaps"])
    target = ("", True) if is_baseline else (">= 55 a second", rate >= 55)
    report(name, f"{rate:.1f} frames a second, {late:.1%} of them late", *target)
    p95 = quantiles(log["lags"], n=20)[-1]
    report("  finger to frame", f"median {ms(median(log['lags']))}, p95 {ms(p95)}")
    report("  release to frame", f"median {ms(median(log['drops']))}")
    report("  CPU a frame, at full speed", ms(log["cpu"][0]))


async def dragging(short: bool) -> None:
    drags = 2 if short else 6
    async with with_table(warm=False, solver=False) as bot, chromium() as browser:
        person = Person(bot.discord, 1)
        await person.deal()
        opening = WIN.split()[: WIN.split().index("TC-3") + 1]
        await person.slash("solitaire move", moves=" ".join(opening))
        tab = await Tab(await browser.new_page(**PHONE)).open(await link_for(person))
        start, _ = await tab.ends_of(Move.parse("KH-1"))
        await tab.page.mouse.move(*start)
        await tab.page.mouse.down()
        await tab.page.mouse.move(start[0] + 1, start[1])
        carried = await tab.page.locator(".carried").count()
        assert carried > 2, "the finger must be on a run"
        await tab.page.mouse.up()
        log = await drag_about(tab, start, drags)
        report_frames(f"Dragging {carried} cards, CPU slowed {SLOWDOWN} times", log)
        await tab.page.close()

        bare = Tab(await browser.new_page(**PHONE))
        await bare.page.set_content(_ONE_SQUARE)
        log = await drag_about(bare, start, drags)
        report_frames("Dragging one square on an empty page", log, is_baseline=True)


class TablePlayer:
    """As `crowd.Player`, over a connection of their own."""

    def __init__(self, caller: Caller, seed: int) -> None:
        self.caller, self.rng = caller, random.Random(seed)
        self.moves_left = self.rng.randint(1, MOVES_A_GAME)

    async def deal(self) -> None:
        number = str(self.rng.randint(1, 10**9))
        await self.caller.do("deal", **FAIR_DRAW_1, number=number)
        if self.caller.reply["question"]:
            await self.caller.choose("Give it up")

    async def step(self, hints: float = 0) -> float:
        """One action, and the seconds until its reply has been read."""
        if not self.moves_left or self.caller.game["outcome"]:
            await self.deal()
            self.moves_left = MOVES_A_GAME
        self.moves_left -= 1
        moves, started = self._moves(), time.perf_counter()
        if self.rng.random() < hints:
            await self.caller.do("hint")
        else:
            move = self.rng.choice(moves) if moves and self.rng.random() < 0.7 else "D"
            reply = await self.caller.play(move)
            assert not (reply["refused"] or reply["stale"]), reply["note"]
        return time.perf_counter() - started

    def _moves(self) -> list[str]:
        """Those of the waste's card, or of a column's whole run, onto another card."""
        position = self.caller.game["position"]
        cards = [*position["waste"][-1:], *(up[0] for up in position["up"] if up)]
        return [
            f"{card}-{column}"
            for card in cards
            for column, up in enumerate(position["up"], 1)
            if up and Card.parse(card).builds_on(Card.parse(up[-1]))
        ]


async def crowd(short: bool) -> None:
    rounds = 6 if short else 20
    async with with_table(warm=True, RATE_LIMIT="") as bot, AsyncExitStack() as connections:
        origin = bot.environment["TABLE_URL"]
        in_chat, at_table = await seat(bot, PLAYERS), []
        for number, player in enumerate(await seat(bot, PLAYERS, seed=1000)):
            http = await connections.enter_async_context(aiohttp.ClientSession())
            caller = Caller(http, f"{origin}/", origin)
            await caller.redeem(await link_for(player.person))
            await caller.do("resume")
            at_table.append(TablePlayer(caller, number))

        alone = await paced(in_chat, 2, rounds, HINTS)
        report_times(f"{PLAYERS} in chat, alone", alone, is_baseline=True)
        both = (paced(players, 2, rounds, HINTS) for players in (in_chat, at_table))
        chat_times, table_times = await asyncio.gather(*both)
        report_times(f"{PLAYERS} in chat, beside the table", chat_times)
        report_times(f"{PLAYERS} at the table, beside chat", table_times)
        for name, players in (("chat", in_chat), ("the table", at_table)):
            before = cpu_seconds(bot)
            moves = len(await paced(players, 1, 3))
            report(f"  CPU a move, {name}", ms((cpu_seconds(bot) - before) / moves))


PARTS = {"weight": weight, "dragging": dragging, "crowd": crowd}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--short", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in arguments.parts or PARTS:
        await PARTS[name](arguments.short)


if __name__ == "__main__":
    asyncio.run(main())
    sys.exit(1 if missed else 0)
