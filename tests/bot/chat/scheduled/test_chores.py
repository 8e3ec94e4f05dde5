import asyncio

from bot.chat.scheduled.chores import Chore, keep_doing
from bot.runtime.tasks import in_the_background
from tests.process.people import until


async def test_a_chore_that_fails_or_hangs_holds_no_other_and_is_tried_again(caplog):
    runs = dict.fromkeys(["fail", "hang", "hang for long", "work", "work rarely", "catch up"], 0)

    def chore(name, every=0.001, **options):
        async def work():
            runs[name] += 1
            if name == "fail":
                raise OSError("It is broken.")
            if name.startswith("hang"):
                await asyncio.sleep(600)
            return name == "catch up" and runs[name] < 3

        return Chore(name, work, every, **options)

    chores = [chore("hang for long"), chore("fail"), chore("hang", patience=0.001), chore("work")]
    chores += [chore("work rarely", every=600), chore("catch up", every=600)]
    async with in_the_background(keep_doing(chores)):
        await until(lambda: min(runs["fail"], runs["hang"], runs["work"]) > 3)
    assert (runs["hang for long"], runs["work rarely"], runs["catch up"]) == (1, 1, 3)
    assert caplog.messages == ["Could not fail: It is broken.", "Could not hang: TimeoutError"]


async def test_a_chore_is_overdue_from_minutes_of_failing_until_it_succeeds(clock):
    is_broken = True

    async def work():
        if is_broken:
            raise OSError

    chore, overdue = Chore("work", work, clock=clock), []
    for _ in range(4):
        await chore.run()
        overdue.append(chore.is_overdue)
        clock.now += 60
    assert overdue == [False, False, False, True]
    is_broken = False
    await chore.run()
    assert not chore.is_overdue
