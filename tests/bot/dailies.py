"""Dailies whose winning lines are known, so that a test waits for no solver."""

from datetime import date, timedelta

from bot.domain import actions
from bot.domain.days import day_of
from bot.domain.records import Daily, Tier
from bot.services.account import visitors
from bot.services.social import daily, daily_deals
from bot.storage import dailies
from engine.moves import DRAW, parse_line
from engine.rules import Difficulty
from tests.bot.world import do, make, take_help
from tests.known import WINS

MONDAY = date(2026, 12, 7)
_AT_DRAW_ONE = [win for win in WINS if win["draw"] == "1" and win["deal"] != "1"]
MONDAYS_WIN = parse_line(_AT_DRAW_ONE[0]["moves"])


async def lay_out(app, days=12):
    """Store the dailies from `MONDAY`. Deals 1 and 2 stay free for other games."""
    async with app.db.transaction() as connection:
        for n in range(days):
            win = _AT_DRAW_ONE[n % len(_AT_DRAW_ONE)]
            facts = (int(win["deal"]), 1, Difficulty.EASY, parse_line(win["moves"]), True)
            await dailies.offer(connection, Daily(MONDAY + timedelta(n), *facts))


async def begin(app, who):
    """Enter today's daily, and return the line that wins it in par."""
    day = day_of(app.clock())
    await daily.enter(app, await visitors.enrol(app, who), day)
    return (await daily_deals.stored(app, day)).line


async def lower_tier(app, who, tier):
    if tier is Tier.HELPED:
        await take_help(app, who)
    elif tier is Tier.RETRIED:
        await make(app, who, [DRAW])
        await do(app, who, actions.Undo(confirmed=True))


async def win_daily(app, who, tier=Tier.CLEAN, detours=0):
    """Each detour is a round of the stock: 25 moves over par."""
    line = await begin(app, who)
    await lower_tier(app, who, tier)
    return await make(app, who, (DRAW,) * 25 * detours + line)
