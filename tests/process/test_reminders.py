from tests.process.people import Person, shown, until


async def test_a_reminder_whose_answer_is_lost_comes_once_across_a_restart(discord, bot):
    await bot.start()
    ann = Person(discord, 1)
    panel = (await ann.slash("solitaire reminder")).message
    await shown(await ann.send_press(panel, "reminder-hour", ["0"]))
    await bot.stop()
    bot.sql("UPDATE reminders SET reminded_day = NULL")
    discord.fail(path="/messages", taken=True, hang_up=True)

    await bot.start()
    await bot.logged("Posts and reminders will wait")
    await until(lambda: bot.sql("SELECT * FROM reminders WHERE claimed_at IS NULL"))
    await bot.kill()
    await bot.start()
    await until(lambda: bot.sql("SELECT * FROM reminders WHERE reminded_day IS NOT NULL"))
    (reminder,) = discord.posts
    assert reminder.channel_id == ann.id
    assert reminder.button("Stop reminders")
