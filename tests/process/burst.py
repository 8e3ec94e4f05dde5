"""Many players, each one press from winning the daily, who all press at once."""

import asyncio
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime

from tests.process.people import WIN, Person, place, shown


@dataclass
class Burst:
    wins: list
    """The exchange of each winning press."""
    moves: list
    """Those of a bystander, who drew card after card until the last win was shown."""


async def one_press_from_winning(bot, count):
    """A person and their board for each. One plays there, and the rest get copies of her rows."""
    bot.sql("DELETE FROM dailies")
    bot.sql(
        "INSERT INTO dailies (day, number, draw, difficulty, line) VALUES (?, 1, 1, 'easy', ?)",
        *(datetime.now(UTC).date().isoformat(), WIN),
    )
    first = Person(bot.discord, 1)
    await first.slash("solitaire daily")
    bot.sql("UPDATE players SET autoplay = 0")
    board = (await first.slash("solitaire move", moves=WIN.rpartition(" ")[0])).message
    game = place(board)[0]
    changes = {"player_id": "n", "name": "'player' || n", "game_id": "n", "id": "n", "helped": "0"}
    for table in ("players", "members", "games", "standings"):
        names = [column["name"] for column in bot.sql(f"PRAGMA table_info({table})")]
        values = ", ".join(changes.get(name, f'"{name}"') for name in names)
        bot.sql(
            "WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers LIMIT ?) "
            f"INSERT INTO {table} SELECT {values} FROM numbers, {table}",
            count - 1,
        )
    seated = [(first, board)]
    for number in range(2, count + 1):
        theirs = deepcopy(board)
        theirs.id = bot.discord.new_id()
        bot.discord.messages[theirs.id] = theirs
        for control in theirs.controls:
            control["custom_id"] = control["custom_id"].replace(str(game), str(number))
        seated.append((Person(bot.discord, number), theirs))
    return seated


async def all_at_once(bot, seated):
    """The bystander's first press comes in the middle of theirs."""
    bystander = Person(bot.discord, bot.discord.new_id())
    board, burst = await bystander.deal(deal=2), Burst([], [])

    async def draw():
        burst.moves.append(await bystander.send_press(board, board.button("Draw", "Recycle")))

    for person, theirs in seated:
        burst.wins.append(await person.send_press(theirs, theirs.button("Auto-complete")))
        if len(burst.wins) == len(seated) // 2:
            await draw()
    last_win = asyncio.ensure_future(asyncio.gather(*map(shown, burst.wins)))
    while await shown(burst.moves[-1]) and not last_win.done():
        await asyncio.sleep(0.1)
        await draw()
    await last_win
    return burst
