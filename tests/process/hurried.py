"""`klondike` as most tests run it: with no solver to load, and without discord.py's pauses."""

from functools import partialmethod

import discord

from bot.cli import main
from bot.runtime.solving import Solver


async def _at_once(*_, **__):
    pass


def skip_library_pauses():
    discord.Client.before_identify_hook = _at_once
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)


if __name__ == "__main__":
    Solver.start = lambda solver: None
    skip_library_pauses()
    raise SystemExit(main())
