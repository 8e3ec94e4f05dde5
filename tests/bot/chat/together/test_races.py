"""Races: gathering, what a racer may do, and how the places are decided."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.chat.game import starting
from bot.chat.social import challenges
from bot.chat.together import race_card, racing
from bot.domain import actions
from bot.domain.live_cards import CardKind, LiveCard
from bot.domain.server import PublicGames
from bot.services.account import privacy
from bot.services.game import play
from bot.services.social import servers
from bot.services.together import race_cards
from bot.storage import games, live_cards, player_stats
from engine.moves import DRAW
from engine.solver import solve
from tests.bot.chat.guest import Guest
from tests.bot.world import make, open_app, win
from tests.conftest import DATABASES


class Track:
    def __init__(self, app):
        self.app, self.racers = app, []

    async def gather(self, count):
        self.racers = [Guest(self.app, number) for number in range(1, count + 1)]
        self.lobby = await self.racers[0].command(racing.command, None, None)
        self.id = self.lobby.rows[0][0].route.race
        for racer in self.racers[1:]:
            self.lobby = await racer.press("Join", self.lobby)
        return self.racers

    async def start(self, count):
        racers = await self.gather(count)
        await racers[0].press("Start now" if count > 1 else "Race the coach", self.lobby)
        self.app.clock.now += 5
        for racer in racers:
            await self.board_of(racer)
        return racers

    async def board_of(self, racer):
        await racer.follow(f"race:{self.id}:board")
        return racer.text

    async def card(self):
        return race_card.screen(await race_cards.read(self.app, self.id))

    async def text(self):
        return (await self.card()).text

    async def get_home(self, racer, cards):
        """Play the solver's line until that many cards are home, or just more."""
        board, line = (await racer.record()).board, []
        for move in solve(board, seconds=30).moves:
            if board.cards_home < cards:
                board, line = board.play(move), [*line, move]
        return await make(self.app, racer.visitor, line)


@pytest.fixture
def track(app):
    return Track(app)


@pytest.fixture(params=DATABASES)
def shared_url(request):
    return request.getfixturevalue(f"{request.param}_url")


async def test_everyone_gets_one_deal_at_one_moment_and_their_other_game_waits(track, app, clock):
    own = await Guest(app, 2).new(5)
    ann, bob = await track.gather(2)
    assert "player1 (host), player2" in track.lobby.text
    assert "Only the host" in (await bob.press("Start now", track.lobby)).text
    clock.now += 44
    assert "Your board will appear" in await track.board_of(bob)
    clock.now += 1
    assert "The race is on" in await track.board_of(ann)
    clock.now += 20
    assert "0:20" in await track.board_of(bob)
    first, second = await ann.record(), await bob.record()
    assert (first.board, first.started_at) == (second.board, second.started_at)
    assert bob.screen.private
    assert str(first.number) not in await track.text() + bob.text
    assert "already begun" in (await Guest(app, 3).press("Join", track.lobby)).text

    await bob.do(actions.Resign(confirmed=True))
    assert "The others are still racing." in bob.text
    assert (await bob.press("Play my own game")).picture == own.picture


async def test_a_race_holds_ten_and_nobody_is_in_two(track, app):
    racers = await track.gather(10)
    assert "is full" in (await Guest(app, 11).follow(f"race:{track.id}:join")).text
    elsewhere = Guest(app, 10, channel_id=8)
    assert "in another race" in (await elsewhere.command(racing.command, None, None)).text
    await racers[-1].press("Leave", track.lobby.aside)
    assert "player10 (host)" in (await elsewhere.command(racing.command, None, None)).text


async def test_when_the_host_leaves_the_next_is_host_and_a_lone_lobby_lapses(track, clock):
    ann, _ = await track.gather(2)
    await ann.press("Leave", track.lobby.aside)
    clock.now += 100
    assert "player2 (host)" in await track.text()
    assert "Waiting for a second player" in await track.text()
    clock.now += 80
    assert "Called off" in await track.text()


async def test_a_racer_has_no_help_and_cannot_type_past_an_unseen_card(track):
    ann, _ = await track.start(2)
    assert "Hint" not in ann.buttons
    assert not {"Can I still win?", "Rewind"} & set(await ann.press("More") and ann.buttons)
    for action in (actions.Hint(True), actions.Check(True), actions.Rewind(True)):
        assert "no hints" in (await ann.do(action)).text
    assert "cannot go on past" in (await ann.do(actions.Typed("d, w home"))).text
    assert not (await ann.record()).touched
    await ann.do(actions.Typed("d3"))
    assert (await ann.record()).game.line() == (DRAW,) * 3


async def test_first_home_wins_and_the_others_have_a_minute_for_their_places(track, app, clock):
    ann, bob, cat = await track.start(3)
    clock.now += 100
    await win(app, bob.visitor)
    assert "You won the race!" in await track.board_of(bob)
    assert "Rematch" not in bob.buttons
    assert "player2 is home!" in await track.board_of(cat)
    board = cat.screen
    await track.get_home(cat, 5)
    clock.now += 61
    lines = (await track.text()).splitlines()
    assert lines[1:5] == ["🏆 **player2 wins!**", "🥇 player2", "-# All home in 1:40", "🥈 player3"]
    assert "🥉" not in await track.text(), "player1 has no card home"
    await cat.press("Draw", board)
    assert "The race is over" in cat.text
    assert "🏁 Place 2 of 3" in cat.text
    assert "cannot be a challenge" in (await ann.command(challenges.make, None, None)).text
    async with app.db.read() as connection:
        assert not await player_stats.totals_of(connection, 2)


async def test_after_ten_minutes_most_cards_home_wins_though_a_racer_never_came(track, app, clock):
    ann, bob, _ = await track.gather(3)
    clock.now += 45
    for racer, cards in ((ann, 3), (bob, 9)):
        await track.board_of(racer)
        await track.get_home(racer, cards)
    clock.now += 590
    assert "wins!" not in await track.text()
    clock.now += 10
    assert "player2 wins!" in await track.text()
    async with app.db.read() as connection:
        assert not await games.unfinished(connection, 1)
    assert "Level 1" in (await ann.command(starting.current_or_new)).text


@pytest.mark.parametrize("count", [2, 4])
async def test_two_processes_name_one_winner(count, shared_url, clock):
    apps = [await open_app(shared_url, clock, seed) for seed in (1, 2)]
    track = Track(apps[0])
    racers = await track.start(count)
    ready = [await track.get_home(racer, 48) for racer in racers]
    results = await asyncio.gather(
        *(
            play.act(apps[n % 2], racer.visitor, actions.Complete(), game.id, game.revision)
            for n, (racer, game) in enumerate(zip(racers, ready, strict=True))
        )
    )
    told = [await track.board_of(racer) for racer in racers]
    assert sum(result.game.won for result in results) == count - 1
    (winner,) = (n for n, text in enumerate(told, 1) if "You won the race!" in text)
    assert f"player{winner} wins!" in await track.text()
    for app in apps:
        await app.close()


async def test_of_many_who_press_rematch_one_posts_a_card_and_all_are_in(track, app, clock):
    racers = await track.start(3)
    clock.now += 600
    podium = await track.card()
    assert "nobody wins" in podium.text
    screens = await asyncio.gather(*(racer.press("Rematch", podium) for racer in racers))
    (card,) = (screen for screen in screens if not screen.private)
    assert len((await race_cards.read(app, card.rows[0][0].route.race)).runners) == 3


async def test_the_coach_plays_at_a_persons_pace_and_its_finish_is_not_given_away(track, clock):
    (ann,) = await track.start(1)
    began, card = clock.now, await race_cards.read(track.app, track.id)
    assert card.ends_by == card.starts_at + 600
    assert "The coach: 0 of 52 home" in ann.text
    while "wins!" not in await track.text():
        clock.now += 20
    assert "The coach wins!" in await track.text()
    assert 120 < clock.now - began < 400
    assert "Place 2 of 2" in await track.board_of(ann)


async def test_the_coach_can_be_beaten(track, app, clock):
    (ann,) = await track.start(1)
    clock.now += 60
    await win(app, ann.visitor)
    podium = await track.text()
    clock.now += 600
    assert "player1 wins!" in podium
    assert await track.text() == podium


async def test_the_hidden_and_the_removed_are_not_named_and_delete_harms_nobody(track, app):
    ann, bob, _, _ = await track.start(4)
    await bob.prefer(hidden=True)
    await servers.remove(app, 100, 3)
    exported = json.loads((await privacy.export(app, 4))[1])
    assert exported["racers"][0]["race_id"] == track.id
    assert "withheld" in exported["games"][0]["number"]
    await privacy.delete(app, 4)
    text = await track.text()
    assert (text.count("player"), text.count("Somebody")) == (1, 3)
    await win(app, ann.visitor)
    assert "player1 is home first!" in await track.text()


async def test_a_lobby_waits_again_when_its_second_player_deletes_their_data(track, app):
    await track.gather(2)
    await privacy.delete(app, 2)
    assert "Waiting for a second player" in await track.text()


async def test_a_server_that_keeps_games_private_has_no_races(track, app):
    await track.gather(1)
    await servers.change(app, 9, 100, lambda old: replace(old, public_games=PublicGames.NOWHERE))
    bob = Guest(app, 2)
    assert "keep games private" in (await bob.press("Join", track.lobby)).text
    assert "keep games private" in (await bob.command(racing.command, None, None)).text


async def test_a_winner_who_deletes_their_data_keeps_first_place_as_somebody(track, app, clock):
    ann, bob, _ = await track.start(3)
    await track.get_home(bob, 5)
    await win(app, ann.visitor)
    await privacy.delete(app, 1)
    clock.now += 61
    assert "Somebody wins!" in await track.text()
    assert "Place 2 of 3" in await track.board_of(bob)


async def test_hiding_reaches_the_card_of_a_race_that_is_gathering(track, app, clock):
    (ann,) = await track.gather(1)
    async with app.db.transaction() as connection:
        await live_cards.add(connection, LiveCard(1, 7, CardKind.RACE, track.id, track.id, 2e9))
    await ann.prefer(hidden=True)
    async with app.db.read() as connection:
        assert len(await live_cards.due(connection, clock.now, 9, by_token=False)) == 1


async def test_a_host_who_is_left_alone_late_can_still_race_the_coach(track, app, clock):
    await track.gather(1)
    clock.now += 170
    bob = Guest(app, 2)
    joined = await bob.press("Join", track.lobby)
    clock.now += 20
    await bob.press("Leave", joined.aside)
    assert "Waiting for a second player" in await track.text()
    clock.now += 35
    assert "Called off" in await track.text()


async def test_play_goes_back_to_a_running_race_and_resigning_it_says_what_counts(track):
    ann, _ = await track.start(2)
    await ann.new(5)
    await ann.command(starting.current_or_new)
    assert "The race is on" in ann.text
    assert "still count for your place" in (await ann.do(actions.Resign())).text
