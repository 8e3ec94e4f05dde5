"""Running the real `klondike run` against the loopback Discord, measuring it, and reporting."""

import asyncio
import gc
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.released import released_source
from bot.runtime.tasks import in_the_background
from tests.process.loopback import Discord
from tests.process.people import GUILD
from tests.process.running import Bot

missed: list[str] = []
"""The name of each figure that missed its target."""


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"{'target' if met else 'MISSED'} {target}" if target else ""
    print(f"{name:<40}{figure:<52}{verdict}".rstrip(), flush=True)
    if not met:
        missed.append(name)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


@asynccontextmanager
async def running(
    *, released: bool = False, warm: bool = True, may_fail: bool = False, **settings: str
) -> AsyncIterator[Bot]:
    """This release, or the first. A `warm` one has its solver and its dailies ready."""
    gc.set_threshold(700, 10, 10**9)  # A full collection here would be counted against the bot.
    if released:
        settings["PYTHONPATH"] = str(released_source())
    with tempfile.TemporaryDirectory() as directory:
        async with Discord() as discord:
            discord.gateway.guilds[GUILD] = True
            async with Bot(discord, Path(directory), LOG_LEVEL="DEBUG", **settings) as bot:
                if warm:
                    await bot.logged("The chores are done.")
                yield bot
                assert may_fail or not (discord.refusals or "ERROR" in bot.log), bot.log
    gc.collect()


def processes(bot: Bot) -> list[psutil.Process]:
    """The bot's own first."""
    parent = psutil.Process(bot.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(bot: Bot) -> float:
    """Used so far by all of its processes, those that have ended included."""
    return sum(sum(process.cpu_times()[:4]) for process in processes(bot))


def megabytes(bot: Bot) -> float:
    """Resident in all of its processes. A library that they share is counted in each."""
    total = 0
    for process in processes(bot):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


@asynccontextmanager
async def memory_samples(bot: Bot) -> AsyncIterator[list[float]]:
    samples = []

    async def sample() -> None:
        while True:
            samples.append(megabytes(bot))
            await asyncio.sleep(0.5)

    async with in_the_background(sample()):
        yield samples
