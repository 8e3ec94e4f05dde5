"""The process that draws the boards, as players meet it."""

from tests.process.people import Person, place, shown


async def test_no_press_is_lost_when_the_drawing_process_is_killed(discord, bot):
    await bot.start()
    people = [Person(discord, number) for number in range(1, 6)]
    boards = [await person.deal() for person in people]
    before = [board.files for board in boards]
    drawer = await bot.child("renderer.worker")

    drawer.suspend()
    presses = [
        await person.send_press(board, board.button("Draw"))
        for person, board in zip(people, boards, strict=True)
    ]
    drawer.kill()

    for press, board, old in zip(presses, boards, before, strict=True):
        assert (await shown(press)).message is board
        assert place(board)[1] == 1
        assert board.files
        assert board.files != old
    replacement = await bot.child("renderer.worker")
    assert await bot.stop() == 0
    assert not replacement.is_running()
    assert "is replaced" in bot.log
