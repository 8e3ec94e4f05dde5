"""A crowd at one board, and a race, on the real process and through `kill -9`."""

import pytest

from tests.process.crowded_board import play_out, sensible_press
from tests.process.people import GROUP, Person, card_and_aside, place, shown, until


@pytest.fixture
def bot(bot):
    """The rules of thumb, by which these tests play, win this deal but not every one."""
    bot.environment["KLONDIKE_TEST_DEAL"] = "30"
    return bot


async def test_thirty_people_press_one_board_through_a_kill_to_the_win(discord, bot):
    await bot.start()
    crowd = [Person(discord, number) for number in range(1, 31)]
    board = (await crowd[0].slash("solitaire together")).message
    game = place(board)[0]
    before = await play_out(bot, crowd, board, most_rounds=3)
    await bot.kill()
    await bot.start()
    after = await play_out(bot, crowd, board, most_rounds=3)
    # All thirty stay to the end in `benchmarks.together`, which makes the same checks.
    rounds = len(before + after + await play_out(bot, crowd[:2], board))
    assert "You won it together!" in board.content
    taps = " ".join(row["taps"] for row in bot.sql("SELECT * FROM hands"))
    assert sorted(map(int, taps.split())) == list(range(rounds))
    assert bot.sql("SELECT revision FROM games WHERE id = ?", game)[0][0] == rounds

    assert [message for message in discord.messages.values() if not message.private] == [board]
    assert not discord.late
    assert "ERROR" not in bot.log


async def test_a_race_in_a_group_dm_goes_on_after_a_kill(discord, bot):
    await bot.start()
    ann, bob = [Person(discord, n, None, GROUP, user_install=True, room=9) for n in (1, 2)]
    card, *boards = await card_and_aside(await ann.slash("solitaire race"))
    boards.append((await card_and_aside(await bob.press(card, "Join")))[1])
    await until(lambda: len(bot.sql("SELECT * FROM live_cards")) == 3)
    await ann.press(card, "Start now")
    await bot.kill()
    # As if the countdown, and any claim of the killed process, had run out.
    bot.sql("UPDATE races SET starts_at = starts_at - 5")
    bot.sql("UPDATE live_cards SET not_before = 0")
    await bot.start()

    await until(lambda: all(board.files for board in boards))
    assert boards[0].files == boards[1].files
    await bob.press(boards[1], "Draw")
    await bot.kill()
    bot.sql("UPDATE live_cards SET not_before = 0")
    await bot.start()
    while "All home" not in boards[0].content:
        await shown(await ann.send_press(boards[0], sensible_press(bot, boards[0])))
    assert "Place 2 of 2" in (await bob.press(boards[1], "Draw")).message.content
    await until(lambda: "player1 wins!" in card.content)
    await until(lambda: not bot.sql("SELECT * FROM live_cards"))
    assert "interaction-token" not in bot.log
    assert not discord.rate_limited
