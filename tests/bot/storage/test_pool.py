import asyncio

from bot.storage import notes
from bot.storage.database import Database


async def test_busy_writers_cannot_starve_one_that_waits(sqlite_url):
    database, turns = Database(sqlite_url), []
    await database.open()

    async def write(name):
        for _ in range(5):
            async with database.write() as connection:
                turns.append(name)
                await notes.save(connection, name, "")

    await asyncio.gather(*map(write, "abc"))
    await database.close()
    assert "".join(turns) == "abc" * 5
