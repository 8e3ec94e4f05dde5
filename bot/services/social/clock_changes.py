"""Keeping posts and reminders to their hour on the day that the clocks go forward.

What has been sent is recorded by its deal. But 19:00 in New York comes twice during one deal in
March, at 00:00 and at 23:00 UTC, and those are two evenings to the people there.
"""

from __future__ import annotations

from bot.domain.days import DAY, day_of, start_of
from bot.services.app import App
from bot.storage import notes, turns

_LAST_SECOND_TURN = "last_second_turn"
_LARGEST_CHANGE = 2 * 3600
"""In seconds. A second turn is never further than this from its deal's end."""


async def owe_second_turns(app: App) -> None:
    """Have each hour that has come round again served again, once, however many processes ask."""
    now = app.clock()
    day = day_of(now)
    if now < start_of(day + DAY) - _LARGEST_CHANGE:
        return
    async with app.db.read() as connection:
        hours = await turns.hours_chosen(connection)
    come_again = {when: turn for when in hours for turn in when.turns(day)[1:] if turn <= now}
    if not come_again:
        return
    async with app.db.transaction() as connection:
        last = float(await notes.lock(connection, _LAST_SECOND_TURN, "0"))
        for when, turn in come_again.items():
            if turn > last:
                await turns.owe_again(connection, when, day)
        await notes.save(connection, _LAST_SECOND_TURN, str(max(last, *come_again.values())))
