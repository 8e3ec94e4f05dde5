"""Live cards, on a stand-in for Discord whose edits can be held up or made to fail."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.chat.scheduled import publisher
from bot.chat.social import challenges as challenge_screens
from bot.domain import actions
from bot.domain.live_cards import CardKind, LiveCard
from bot.services.account import privacy
from bot.services.social import challenge_cards, challenges, live_cards, servers
from tests.bot.chat.guest import Guest
from tests.bot.chat.scheduled.mailroom import http_fault
from tests.bot.chat.social.test_challenges import WEEK
from tests.bot.world import open_app
from tests.conftest import DATABASES

GAP = live_cards.SECONDS_BETWEEN_EDITS


class Wall:
    """The messages of every channel."""

    def __init__(self):
        self.edits = []
        """The message and text of each."""
        self.faults = {}
        """By message: raised by, or awaited before, its next edit."""

    def get_guild(self, guild_id):
        return None

    def get_partial_messageable(self, channel_id):
        return SimpleNamespace(get_partial_message=self._message)

    def _message(self, message_id):
        async def edit(*, content, **_):
            fault = self.faults.pop(message_id, None)
            if isinstance(fault, Exception):
                raise fault
            if fault:
                await fault()
            self.edits.append((message_id, content))

        return SimpleNamespace(edit=edit)

    @property
    def text(self):
        return self.edits[-1][1]


@pytest.fixture(params=DATABASES)
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def wall():
    return Wall()


@pytest.fixture
async def host(app):
    host = Guest(app)
    await host.new(1)
    await host.do(actions.Resign())
    host.card = await host.command(challenge_screens.make, None, None)
    await hang_card(host, message=1, channel=1)
    return host


async def hang_card(host, message, channel):
    made = await challenges.create(host.app, host.visitor, None, None)
    card = (await challenge_cards.read(host.app, made)).challenge
    follows = (CardKind.CHALLENGE, card.id, card.game_id, card.closes_at)
    await live_cards.add(host.app, LiveCard(message, channel, *follows))


async def enter(host, number):
    await Guest(host.app, number).press("Play this deal", host.card)


async def test_twenty_changes_take_two_edits_and_the_newest_state_stands(app, host, wall, clock):
    await publisher.publish(wall, app)
    assert not wall.edits
    for number in range(2, 22):
        await enter(host, number)
        await publisher.publish(wall, app)
    assert len(wall.edits) == 1
    for _ in range(2):
        clock.now += GAP
        await publisher.publish(wall, app)
    assert len(wall.edits) == 2
    assert "and 11 more" in wall.text


async def test_a_change_during_an_edit_gets_an_edit_of_its_own(app, host, wall, clock):
    await enter(host, 2)
    wall.faults[1] = lambda: enter(host, 3)
    await publisher.publish(wall, app)
    assert "player3" not in wall.text
    clock.now += GAP
    await publisher.publish(wall, app)
    assert "player3" in wall.text


async def test_two_processes_make_one_edit(app, host, wall, clock, database_url):
    other = await open_app(database_url, clock, seed=2)
    await enter(host, 2)
    await asyncio.gather(publisher.publish(wall, app), publisher.publish(wall, other))
    await other.close()
    assert len(wall.edits) == 1


async def test_an_edit_that_a_dead_process_had_claimed_is_made_later(app, host, wall, clock):
    await enter(host, 2)
    assert await live_cards.claim(app, await live_cards.due(app, 1, by_token=False), seconds=20)
    await publisher.publish(wall, app)
    assert not wall.edits
    clock.now += 30
    await publisher.publish(wall, app)
    assert "player2" in wall.text


@pytest.mark.parametrize("fault", [http_fault(429, 30046), http_fault(502), OSError()], ids=repr)
async def test_a_failed_edit_is_tried_again_and_stops_no_other(app, host, wall, clock, fault):
    await hang_card(host, message=2, channel=2)
    await enter(host, 2)
    wall.faults[1] = fault
    with pytest.raises((discord.HTTPException, OSError)):
        await publisher.publish(wall, app)
    await publisher.publish(wall, app)
    assert [message for message, _ in wall.edits] == [2]
    clock.now += 5
    await publisher.publish(wall, app)
    assert [message for message, _ in wall.edits] == [2, 1]


async def test_a_card_that_was_deleted_is_forgotten(app, host, wall, clock):
    wall.faults[1] = http_fault(404)
    for number in (2, 3):
        await enter(host, number)
        await publisher.publish(wall, app)
        clock.now += 60
    assert not wall.edits


async def test_only_the_five_newest_cards_of_a_game_are_kept_live(app, host, wall):
    for message in range(2, 8):
        await hang_card(host, message, channel=message)
    await enter(host, 2)
    await publisher.publish(wall, app)
    await publisher.publish(wall, app)
    says_refresh = {message: "Press Refresh" in text for message, text in wall.edits}
    assert says_refresh == {message: message < 3 for message in range(1, 8)}
    assert len(wall.edits) == 7


async def test_a_card_is_edited_once_at_its_close(app, host, wall, clock):
    for _ in range(2):
        clock.now += WEEK
        await publisher.publish(wall, app)
    assert len(wall.edits) == 1
    assert "Closed" in wall.text


@pytest.mark.parametrize("how", ["hides", "is removed", "deletes"])
@pytest.mark.parametrize("number", [1, 2])
async def test_a_name_leaves_the_card_by_itself(app, host, wall, clock, number, how):
    await enter(host, 2)
    await publisher.publish(wall, app)
    assert f"player{number}" in wall.text
    if how == "hides":
        await Guest(app, number).prefer(hidden=True)
    else:
        await (
            privacy.delete(app, number) if how == "deletes" else servers.remove(app, 100, number)
        )
    clock.now += GAP
    await publisher.publish(wall, app)
    assert f"player{number}" not in wall.text
