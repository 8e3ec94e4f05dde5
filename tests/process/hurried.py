"""`klondike` as most tests run it: with no solver to load, and without discord.py's pauses.

KLONDIKE_TEST_TIME stops the game's clock at that many seconds since the epoch.
KLONDIKE_TEST_DEAL is dealt whenever the bot would choose a deal.
"""

import os
from functools import partialmethod

import discord

from bot.cli import main
from bot.runtime.solving import Solver
from bot.services.app import App
from bot.services.game import picking


async def _at_once(*_, **__):
    pass


async def _the_test_deal(_app, _player_id, _options, level):
    return picking.Pick(int(os.environ["KLONDIKE_TEST_DEAL"]), proved=True, level=level)


def skip_library_pauses():
    discord.Client.before_identify_hook = _at_once
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)


if __name__ == "__main__":
    Solver.start = lambda solver: None
    skip_library_pauses()
    if now := os.environ.get("KLONDIKE_TEST_TIME"):
        App.__init__ = partialmethod(App.__init__, clock=lambda: float(now))
    if "KLONDIKE_TEST_DEAL" in os.environ:
        picking.choose = _the_test_deal
    raise SystemExit(main())
