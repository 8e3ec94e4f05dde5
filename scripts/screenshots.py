"""Retakes docs/images/messages.png in the simulator: a hint, a shared board, a race and a review.

    python -m scripts.screenshots [--seed N]

It needs Chromium on the PATH. Another seed gives another game.
"""

import argparse
import asyncio
import tempfile
from datetime import UTC, datetime
from functools import partialmethod
from io import BytesIO

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot.chat.client import Client
from bot.domain.races import COUNTDOWN
from bot.runtime.compiling import prepare_cache
from scripts.pictures import IMAGES
from tests.bot.chat.club import Club, Player, labels
from tests.bot.table.browser import CHROMIUM
from tests.bot.world import Clock, open_app

_PHONE = 400, 1000
_TAPS_BEFORE_THE_HINT, _SECONDS_A_TAP = 7, 5
_RACERS_TAPS = 24, 34, 8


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
    ada, *others = (club.join(f"player-{number}") for number in ("one", "two", "three"))
    shots = []

    async def shoot(message: simcord.ResponseMessage) -> None:
        async with club.env.preview(club.channel, viewers=[ada.actor]) as page:
            page.capture_time = datetime.fromtimestamp(clock.now, UTC)
            shots.append((await page.screenshot(target=message, viewport=_PHONE)).png)

    await ada.slash("new", draw=3)
    for _ in range(_TAPS_BEFORE_THE_HINT):
        await tap(ada, clock)
    await shoot(await ada.press("Hint"))
    for _ in range(100):
        if not await tap(ada, clock):
            break
    if not (await ada.record()).outcome:
        await ada.slash("resign")
    review = await ada.slash("review")
    await shoot(await share_a_board([ada, *others], clock))
    await shoot(await race(club, [ada, *others], clock))
    await shoot(review)
    return shots


async def share_a_board(players: list[Player], clock: Clock) -> simcord.ResponseMessage:
    board = await players[0].slash("together")
    for player in (players * 3)[:-1]:
        player.board = board
        await tap(player, clock)
    return board


async def race(club: Club, players: list[Player], clock: Clock) -> simcord.ResponseMessage:
    host, *others = players
    card = (await host.actor.slash(club.channel, "solitaire race")).response
    for player in others:
        await player.press("Join", card)
    await host.press("Start now", card)
    clock.now += COUNTDOWN
    await club.env.bot.racing.run()
    for player, taps in zip(players, _RACERS_TAPS, strict=True):
        await player.press("My board", card)
        for _ in range(taps):
            await tap(player, clock)
    await club.env.bot.racing.run()
    return card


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
    hint, board, card, review = shots
    width, height = hint.width, max(hint.height, board.height + card.height, review.height)
    sheet = Image.new("RGB", (3 * width, height), hint.getpixel((2, 2)))
    corners = (0, 0), (width, 0), (width, board.height), (2 * width, 0)
    for shot, corner in zip(shots, corners, strict=True):
        sheet.paste(shot, corner)
    sheet.save(IMAGES / "messages.png", optimize=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=3)
    asyncio.run(main(parser.parse_args().seed))
