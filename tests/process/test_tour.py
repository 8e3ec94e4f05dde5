"""Every command, and every kind of button that it leads to, against Discord's limits.

To keep the requests for checking elsewhere, set KLONDIKE_RECORD_REQUESTS to a file's path.
"""

import re
from copy import copy

from tests.bot.dailies import lay_out, win_daily
from tests.bot.world import Clock, open_app, visitor
from tests.process.payloads import CHANNELS, PLAIN_ROLE
from tests.process.people import CHANNEL_PICKER, GUILD, ROLE_PICKER, WIN, Person, shown, until

SUBCOMMAND = 1
ENDS_THE_TOUR = "erase:"
"""It is pressed last."""
CHAMPION, OTHER_CHANNEL = GUILD + PLAIN_ROLE, GUILD + CHANNELS[-1]
PICKS = {ROLE_PICKER: [str(CHAMPION)], CHANNEL_PICKER: [str(OTHER_CHANNEL)]}


def kind_of(custom_id):
    """An id without its game, revision, date or moves."""
    return re.sub(r"(:(tap|move|piles?)):.*|\d+", r"\1", custom_id)


class Tourist:
    def __init__(self, person):
        self.person, self.pressed, self.left_for_last = person, set(), []

    async def command(self, name, **options):
        await self.explore((await self.person.slash(name, **options)).message)

    async def explore(self, message):
        """Press each kind of control once, and go on from whatever that shows."""
        for control in message.controls:
            custom_id = control.get("custom_id")
            if not custom_id or control.get("disabled") or kind_of(custom_id) in self.pressed:
                continue
            self.pressed.add(kind_of(custom_id))
            if custom_id.startswith(ENDS_THE_TOUR):
                self.left_for_last.append((copy(message), custom_id))
            else:
                values = [option["value"] for option in control.get("options", ())[-1:]]
                values = PICKS.get(control["type"], values)
                press = await self.person.send_press(copy(message), custom_id, values)
                await self.explore((await shown(press)).message)


def commands_of(discord):
    """Those that need no option, the ones that end a game last."""
    names = [
        f"{command['name']} {option['name']}"
        for command in discord.commands
        for option in command["options"]
        if option["type"] == SUBCOMMAND
        and not any(each.get("required") for each in option.get("options", ()))
    ]
    return sorted(
        names, key=lambda name: name.endswith(("resign", "review", "replay", "challenge"))
    )


async def test_a_tour_of_everything_breaks_none_of_discords_rules(discord, bot_with_solver):
    bot = await bot_with_solver.start()
    ann = Person(discord, 1)
    await bot.logged("The solver is ready.")
    await ann.slash("solitaire-admin channel", channel=ann.channel)
    tourist = Tourist(ann)

    await tourist.command("solitaire new", deal=1)
    for name in commands_of(discord):
        await ann.deal(anew=True)
        await ann.slash("solitaire draw")
        if name.endswith(("review", "replay", "challenge")):
            await ann.slash("solitaire resign")
        await tourist.command(name)
    await ann.deal(anew=True)
    await tourist.command("solitaire move", moves=WIN)
    await ann.slash("solitaire new")
    await ann.slash("solitaire draw")
    await tourist.command("solitaire new", level=4)
    await tourist.command("solitaire stats")
    for name in ("daily", "leaderboard"):
        await tourist.command(f"solitaire {name}", date="soon")
    await ann.slash("solitaire move", typing=True, moves="")
    await ann.slash("solitaire daily", typing=True, date="")
    while tourist.left_for_last:
        await tourist.explore(
            (await shown(await ann.send_press(*tourist.left_for_last.pop()))).message
        )
    await until(lambda: bot.sql("SELECT * FROM servers WHERE id = ?", GUILD))
    assert await bot.stop() == 0

    assert len(tourist.pressed) > 50
    assert "ERROR" not in bot.log
    assert "did not take" not in bot.log


async def test_what_is_set_in_the_pickers_brings_a_post_a_reminder_and_a_role(discord, bot):
    clock, ann, bob = Clock(), Person(discord, 2), Person(discord, 3)
    app = await open_app(f"sqlite:///{bot.file}", clock)
    await lay_out(app, days=16)
    for detours, winner in enumerate((bob, ann)):
        await win_daily(app, visitor(winner.id, GUILD), detours=detours)
    await app.close()

    async def start_at(moment):
        """The chores are done at each start."""
        await bot.kill()
        clock.set(moment)
        bot.environment["KLONDIKE_TEST_TIME"] = str(clock.now)
        await bot.start()

    await start_at("2026-12-13 14:00")
    await bot.logged("Ready as")
    panel = (await ann.slash("solitaire-admin settings")).message
    await ann.pick(panel, OTHER_CHANNEL)
    await ann.press(panel, "Public games")
    await shown(await ann.send_press(panel, "admin-public", ["chosen"]))
    await ann.pick(panel, ann.channel_id, OTHER_CHANNEL)
    await ann.press(panel, "Champion")
    await ann.pick(panel, CHAMPION)
    assert "⚠️" not in panel.content
    reminder = (await ann.slash("solitaire reminder")).message
    await shown(await ann.send_press(reminder, "reminder-hour", ["13"]))
    await until(lambda: bot.sql("SELECT * FROM reminders WHERE channel_id IS NOT NULL"))

    await start_at("2026-12-14 13:00")
    roles = discord.members[GUILD, ann.id]
    await until(lambda: bot.sql("SELECT * FROM champions WHERE applied"))
    assert CHAMPION in roles, "bob led the week, but is not in the server"
    monday = [post.channel_id for post in discord.posts if "14 Dec" in post.content]
    assert sorted(monday) == [ann.id, OTHER_CHANNEL]

    await start_at("2026-12-21 01:00")
    await until(lambda: CHAMPION not in roles)
