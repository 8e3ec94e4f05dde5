"""How a call to Discord can fail, and how long to leave Discord alone afterwards."""

from __future__ import annotations

from contextlib import suppress

import aiohttp
import discord

DISCORD_FAULTS = (
    discord.HTTPException,
    discord.RateLimited,
    discord.GatewayNotFound,
    aiohttp.ClientError,
    OSError,
)
"""`OSError` includes the `TimeoutError` of a call that was never answered."""

_LONGEST_BAN = 3600
_LONGEST_LIMIT = 120
"""discord.py does not say whether a limit is on the whole bot, or on one channel in slow mode."""


def seconds_to_stay_away(fault: Exception) -> float:
    """What a 429 asks for, within reason. It is 0 for any other fault."""
    if isinstance(fault, discord.RateLimited):
        return min(fault.retry_after, _LONGEST_LIMIT)
    if isinstance(fault, discord.HTTPException) and fault.status == 429:
        with suppress(ValueError, AttributeError):
            return min(float(fault.response.headers.get("Retry-After", 0)), _LONGEST_BAN)
    return 0
