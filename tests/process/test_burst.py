from tests.process.burst import all_at_once, one_press_from_winning


async def test_200_wins_at_once_are_all_saved_and_shown_while_a_bystander_plays(bot):
    await bot.start()
    burst = await all_at_once(bot, await one_press_from_winning(bot, 200))

    assert all("You won" in win.message.content for win in burst.wins)
    assert bot.sql("SELECT count(*), sum(won) FROM totals")[0][:] == (200, 200)
    assert all(move.message is move.pressed for move in burst.moves)
    first_move = burst.moves[0].sent_at + burst.moves[0].shown_in
    assert sum(win.sent_at + win.shown_in < first_move for win in burst.wins) < 100
    assert "ERROR" not in bot.log
