"""One player who sends hundreds of requests at once, under the default rate limit."""

import time
from copy import copy

import pytest

from tests.process.people import WIN, place, shown

pytestmark = pytest.mark.asyncio(loop_scope="module")
SETTINGS = {"RATE_LIMIT": ""}
RATE, BURST = 10, 30


@pytest.mark.parametrize("label", ["Draw", "Hint", "Replay"])
async def test_a_flood_is_refused_in_private_while_others_play(running, ann, bob, label):
    hers, his = await ann.deal(), await bob.deal()
    if label == "Replay":
        hers = (await ann.slash("solitaire move", moves=WIN)).message
    started = time.monotonic()

    flood = [await ann.send_press(copy(hers), hers.button(label)) for _ in range(300)]
    await bob.press(his, "Draw")

    replies = [(await shown(press)).message for press in flood]
    refused = [reply for reply in replies if "Too fast" in reply.content]
    assert refused
    assert all(reply.private for reply in refused)
    assert len(replies) - len(refused) <= BURST + RATE * (time.monotonic() - started) + 1
    assert place(his)[1] == 1
    assert running.sql("SELECT revision FROM games WHERE player_id = ?", ann.id)[0][0] == 1
