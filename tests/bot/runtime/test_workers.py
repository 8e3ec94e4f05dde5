import asyncio

import pytest

from bot.domain.errors import Busy
from bot.runtime.workers import Places


async def ask(places, player_id, served):
    async with places.take(player_id):
        served.append(player_id)
        await asyncio.sleep(0)


@pytest.mark.parametrize("crowd", [3, 6, 40])
async def test_players_who_keep_asking_do_not_keep_another_out(crowd):
    places, served = Places(at_once=1, depth=4), []

    async def keep_asking(player_id):
        while True:
            await asyncio.gather(ask(places, player_id, served), return_exceptions=True)

    asking = [asyncio.create_task(keep_asking(number)) for number in range(crowd)]
    for _ in range(9):
        turns = len(served)
        while len(served) < turns + 2 * crowd:  # noqa: ASYNC110
            await asyncio.sleep(0)
        turns = len(served)
        await ask(places, 99, served)
        assert served.index(99, turns) - turns <= 2
        assert len(places) <= 4
    for task in asking:
        task.cancel()
    assert set(served) == {*range(crowd), 99}


async def test_a_full_queue_refuses_players_but_not_the_bot_and_frees_a_cancelled_place():
    places, served = Places(at_once=1, depth=2), []
    async with places.take(1):
        waiting = asyncio.create_task(ask(places, 2, served))
        await asyncio.sleep(0)
        for player_id, says in ((2, "your last request"), (3, "other players")):
            with pytest.raises(Busy, match=says):
                await ask(places, player_id, served)
        own = asyncio.create_task(ask(places, None, served))
        await asyncio.sleep(0)
        waiting.cancel()
    await own
    await ask(places, 2, served)
    assert (served, len(places)) == ([None, 2], 0)
