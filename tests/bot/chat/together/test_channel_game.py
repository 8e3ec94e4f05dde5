"""A channel's own game: the rules by which it is shared, and what it leaves alone."""

import asyncio
import json
from dataclasses import replace
from itertools import cycle

import pytest

from bot.chat.game import review
from bot.chat.together import channel_deals
from bot.domain import actions
from bot.domain.server import PublicGames
from bot.services.account import privacy
from bot.services.game import play
from bot.services.social import servers
from bot.storage import games, ladders, player_stats, schema
from tests.bot.chat.guest import Guest
from tests.process.crowded_board import press_in

CHANNEL = -7


class Room:
    """Three people, a moderator, and the public message that they share."""

    def __init__(self, app):
        self.app, self.board = app, None
        self.ann, self.bob, self.cat = (Guest(app, number) for number in (1, 2, 3))
        self.moderator = Guest(app, 4, is_moderator=True)

    async def open(self, who=None):
        self.board = await (who or self.ann).command(channel_deals.command)
        return self

    async def press(self, who, label, screen=None):
        """The answer's text. A public answer becomes the board."""
        shown = await who.press(label, screen or self.board)
        self.board = self.board if shown.private else shown
        return who.text

    async def draw(self, *people):
        for who in people:
            await self.press(who, "Draw")
        return people[-1].text

    async def under_more(self, who, label):
        await self.press(who, "More")
        return await self.press(who, label, who.screen)

    async def record(self):
        async with self.app.db.read() as connection:
            rows = await games.unfinished(connection, CHANNEL)
            return rows[0] if rows else await games.last_finished(connection, CHANNEL)

    async def win(self, *people):
        """They take turns to follow the rules of thumb, which win this deal."""
        for who in cycle(people):
            if (record := await self.record()).outcome:
                return
            self.board = await who.follow(press_in(record))


@pytest.fixture
async def room(app):
    return await Room(app).open()


async def test_anyone_may_press_and_the_board_says_who_did(room):
    assert "Anyone here can make the next move." in room.board.text
    assert "**player2** · Drew" in await room.draw(room.bob)
    assert "Last move: **player2**" in (await room.open(room.cat)).board.text
    assert (await room.record()).game.moves == 1


async def test_it_cannot_be_played_from_another_channel(room, app):
    elsewhere = Guest(app, 9, channel_id=8)
    assert "someone else's game" in await room.press(elsewhere, "Draw")


async def test_two_taps_in_a_row_need_a_wait_only_while_others_are_playing(room, clock):
    await room.draw(room.ann, room.ann, room.bob)
    assert "Try again in 4 seconds" in await room.draw(room.bob)
    assert room.bob.screen.private
    clock.now += 4
    await room.draw(room.bob)
    clock.now += 60
    await room.draw(room.bob, room.bob)
    assert (await room.record()).game.moves == 6


async def test_somebody_who_is_always_beaten_to_it_still_gets_a_chance(room):
    before = room.board
    await room.draw(room.ann)
    assert await room.press(room.bob, "Draw", before) == (
        "player1 was quicker, so your press was not played."
    )
    assert "the others get a chance" in await room.draw(room.ann)


async def test_a_board_that_missed_a_move_catches_up_at_the_next_press(room, clock):
    before = room.board
    await room.draw(room.ann)
    clock.now += 10
    assert "Moves 1" in await room.press(room.bob, "Draw", before)
    assert not room.bob.screen.private
    assert "not played" in room.bob.screen.aside.text


async def test_undo_takes_back_only_ones_own_last_tap(room):
    await room.draw(room.ann, room.bob)
    assert "only your own move" in await room.press(room.ann, "Undo")
    assert "no longer raise this channel's level" in await room.press(room.bob, "Undo")
    assert "**player2** · Undone." in await room.press(room.bob, "Go back anyway", room.bob.screen)
    assert not {"Undo", "Redo"} & set(room.bob.buttons)
    record = await room.record()
    for who in (room.ann, room.bob):
        for action in (actions.Undo(), actions.Redo(), actions.Rewind(), actions.Check()):
            assert (await play.act(room.app, who.visitor, action, record.id)).refusal
    assert record.game.moves == 1


async def test_the_channel_has_three_hints_and_they_leave_the_game_clean(room, clock):
    for left in (3, 2, 1):
        before = room.board
        assert "Hint:" in await room.press(room.ann, f"Hint ({left})")
        assert "Hint:" in await room.press(room.bob, f"Hint ({left})", before), "a double press"
        clock.now += 5
        await room.draw(room.ann)
    record = await room.record()
    await room.ann.follow(f"board:{record.id}:{record.revision}:hint")
    assert "used all its hints" in room.ann.text
    assert not record.helped


@pytest.mark.parametrize(("label", "agree"), [("Give up", "give up"), ("Restart", "restart")])
async def test_ending_what_others_have_moved_in_takes_a_second_player(room, label, agree):
    await room.draw(room.ann, room.bob)
    assert "**player2** wants to" in await room.under_more(room.bob, label)
    assert "asked already" in await room.press(room.bob, f"Agree to {agree}")
    assert (await room.record()).game.moves == 2
    assert "Redo" not in await room.press(room.cat, f"Agree to {agree}")
    record = await room.record()
    assert record.outcome if label == "Give up" else not record.game.moves


async def test_a_move_cancels_a_wish_to_give_up(room):
    await room.draw(room.ann)
    await room.under_more(room.bob, "Give up")
    assert "wants to" not in await room.draw(room.cat)
    assert "**player1** wants to" in await room.under_more(room.ann, "Give up")


@pytest.mark.parametrize("how", ["alone", "a moderator", "after a day"])
async def test_one_person_is_enough(room, clock, how):
    await room.draw(room.ann if how == "alone" else room.bob)
    clock.now += 86_400 if how == "after a day" else 0
    who = room.moderator if how == "a moderator" else room.ann
    assert "Game over" in await room.under_more(who, "Give up")


async def test_a_win_credits_everyone_and_counts_for_the_channel_alone(room, app):
    await room.ann.new(5)
    own = await room.ann.record()
    await room.cat.prefer(hidden=True)
    await room.win(room.ann, room.bob, room.cat)
    text, record = room.board.text, await room.record()
    assert "You won it together!" in text
    assert all(name in text for name in ("player1 (", "player2 (", "Somebody (", "coach's pick"))
    assert "player3" not in text
    assert "This channel has reached level 2!" in text
    assert "1 win in a row" in text
    assert await room.ann.record() == own
    async with app.db.read() as connection:
        assert not await player_stats.totals_of(connection, 1)
        assert (await ladders.get(connection, 1, 1)).points == 0
        assert not (await connection.execute(schema.standings.select())).all()
        hands = (await connection.execute(schema.hands.select())).all()
    taps = sorted(int(tap) for hand in hands for tap in hand.taps.split())
    assert taps == list(range(len(record.game.taps())))

    result = room.board
    told = await asyncio.gather(
        *(room.press(who, "Next deal", result) for who in (room.bob, room.cat))
    )
    assert sorted(("Level 2" in text, "dealt already" in text) for text in told) == [(0, 1), (1, 0)]
    stranger = Guest(app, 9)
    assert "**Review**" in await room.press(stranger, "Review", result)
    await stranger.follow(f"ended:{record.id}:try:3")
    assert (await stranger.record()).kind == "practice"
    assert "no finished game" in (await room.bob.command(review.show)).text


async def test_delete_removes_a_players_part_and_leaves_the_game(room, app):
    await room.draw(room.ann, room.bob)
    assert json.loads((await privacy.export(app, 2))[1])["hands"][0]["taps"] == "1"
    await privacy.delete(app, 2)
    assert "Last move: **Somebody**" in (await room.open()).board.text
    assert "wants to" in await room.under_more(room.ann, "Give up"), "the move is not hers"
    assert (await room.record()).game.moves == 2


async def test_a_removed_player_is_not_named(room, app):
    await room.draw(room.bob)
    await servers.remove(app, 100, 2)
    assert "player2" not in (await room.open()).board.text


async def test_a_server_that_keeps_games_private_has_none_together(room, app):
    await servers.change(app, 9, 100, lambda old: replace(old, public_games=PublicGames.NOWHERE))
    assert "keep games private" in await room.draw(room.ann)
    assert "keep games private" in (await room.open()).board.text
    assert not (await room.record()).touched


async def test_the_board_has_one_language_and_each_notice_has_its_readers(app):
    room = Room(app)
    await room.open(Guest(app, 5, locale="de"))
    before = room.board
    assert "Züge 1" in await room.press(room.ann, "Ziehen")
    assert "was quicker" in await room.press(room.bob, "Ziehen", before)


@pytest.mark.parametrize("how", ["unused", "the bot left"])
async def test_a_channels_data_does_not_stay_for_ever(room, app, clock, how):
    await room.draw(room.ann)
    if how == "the bot left":
        await servers.joined(app, 9, 100)
        await servers.left(app, 100)
    for days, is_kept in ((6, True), (175 if how == "unused" else 2, False)):
        clock.now += days * 86_400
        await privacy.forget_expired(app)
        assert bool(await room.record()) == is_kept
