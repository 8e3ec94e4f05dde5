import asyncio

from bot.chat.transport import edit_order
from bot.chat.transport.edit_order import EditOrder


async def test_an_edit_that_is_never_answered_holds_up_only_the_next(monkeypatch):
    order, sent = EditOrder(), []

    async def edit(stamp, answered=None):
        async with order.turn((0, stamp)):
            sent.append(stamp)
            if answered:
                await answered.wait()

    monkeypatch.setattr(edit_order, "_LONGEST_TURN", 0.01)
    at_last, third_answered = asyncio.Event(), asyncio.Event()
    lost = asyncio.create_task(edit(1, at_last))
    await asyncio.sleep(0)
    monkeypatch.setattr(edit_order, "_LONGEST_TURN", 600)
    await asyncio.wait_for(edit(2), 60)

    later = asyncio.gather(edit(3, third_answered), edit(4))
    await asyncio.sleep(0)
    assert sent == [1, 2, 3]
    at_last.set()
    await lost  # Its end must not end the turn of the third.
    await asyncio.sleep(0)
    assert sent == [1, 2, 3]
    third_answered.set()
    await later
    assert sent == [1, 2, 3, 4]
