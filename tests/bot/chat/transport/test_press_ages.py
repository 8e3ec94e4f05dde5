import pytest

from bot.chat.transport.press_ages import PressAges

NOON = 1_800_000_000


class Machine:
    """Its wall clock is `wrong_by` seconds ahead of Discord's."""

    def __init__(self, wrong_by=0):
        self.now, self.wrong_by = 50.0, wrong_by
        self.ages = PressAges(lambda: NOON + self.now + self.wrong_by, lambda: self.now)

    def press(self, age=0):
        return int((NOON + self.now - age - 1_420_070_400) * 1000) << 22

    def answer(self, age=0):
        self.ages.was_in_time(self.press(age), self.now)

    def judge(self, age):
        seconds, is_sure = self.ages.of(self.press(age))
        return round(seconds), is_sure


@pytest.mark.parametrize("wrong_by", [0, 45, -45, 3600, -7200])
def test_one_answered_press_sets_a_wrong_clock_right(wrong_by):
    machine = Machine(wrong_by)
    assert machine.judge(0) == (abs(wrong_by), False)
    machine.answer()
    machine.now += 100
    assert [machine.judge(0), machine.judge(40)] == [(0, True), (40, True)]


def test_neither_a_slow_arrival_nor_a_clock_being_set_misleads_it():
    machine = Machine()
    machine.answer()
    machine.answer(age=2)
    machine.wrong_by = 500
    assert machine.judge(0) == (0, True)


def test_after_a_quiet_spell_it_only_suspects():
    machine = Machine()
    machine.answer()
    machine.now += 3600
    assert machine.judge(40) == (40, False)


def test_if_every_press_seems_old_it_soon_asks_discord_and_learns_better():
    machine = Machine()
    machine.answer()
    assert machine.judge(60) == (60, True)
    machine.ages.was_thrown_away()
    machine.now += 11
    assert machine.judge(60) == (60, False)
    machine.answer(age=60)
    assert machine.judge(60) == (0, True)


def test_a_simulators_clock_that_stands_still_ages_nothing():
    machine = Machine(wrong_by=300 * 86_400)
    standing = machine.press()
    machine.answer()
    machine.now += 100
    assert machine.ages.of(standing).seconds == 0
