"""Retakes docs/images/messages.png in the simulator: a board, its hint, and a game's review.

    python -m scripts.screenshots [--seed N]

It needs Chromium on the PATH. Another seed gives another game.
"""

import argparse
import asyncio
import tempfile
from functools import partialmethod
from io import BytesIO

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot.chat.client import Client
from bot.runtime.compiling import prepare_cache
from scripts.pictures import IMAGES
from tests.bot.chat.club import Club, Player, labels
from tests.bot.table.browser import CHROMIUM
from tests.bot.world import Clock, open_app

_PHONE = 400, 1000
_TAPS_BEFORE_THE_HINT, _SECONDS_A_TAP = 7, 5


async def tap(player: Player, clock: Clock) -> bool:
    """The first button that gets somewhere. False if there is none."""
    offered = labels(player.board)
    moves = [label for label in offered if label == "Auto-complete" or "→" in label]
    choices = moves or [label for label in offered if label == "Next playable"]
    if not choices or "Stuck" in player.board.content:
        return False
    clock.now += _SECONDS_A_TAP
    await player.press(choices[0])
    return True


async def take(club: Club, clock: Clock) -> list[bytes]:
    player, shots = club.join("player-one"), []

    async def shoot(message: simcord.ResponseMessage) -> None:
        async with club.env.preview(club.channel, viewers=[player.actor]) as page:
            shots.append((await page.screenshot(target=message, viewport=_PHONE)).png)

    await player.slash("new", draw=3)
    for _ in range(_TAPS_BEFORE_THE_HINT):
        await tap(player, clock)
    await shoot(player.board)
    await shoot(await player.press("Hint"))
    for _ in range(100):
        if not await tap(player, clock):
            break
    if not (await player.record()).outcome:
        await player.slash("resign")
    await shoot(await player.slash("review"))
    return shots


async def main(seed: int) -> None:
    prepare_cache()
    # SimCord would look for a browser that Playwright has downloaded.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=CHROMIUM)
    with tempfile.TemporaryDirectory() as folder:
        clock = Clock()
        app = await open_app(f"sqlite:///{folder}/klondike.db", clock, seed, effort=1)
        async with simcord.run(Client(app, shard_count=1), shard_count=1, settle_timeout=60) as env:
            shots = [Image.open(BytesIO(png)) for png in await take(Club(env, app), clock)]
        await app.close()
    size = sum(shot.width for shot in shots), max(shot.height for shot in shots)
    sheet, left = Image.new("RGB", size, shots[0].getpixel((2, 2))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width
    sheet.save(IMAGES / "messages.png", optimize=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=3)
    asyncio.run(main(parser.parse_args().seed))
