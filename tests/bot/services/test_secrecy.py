"""While others can be ranked on a deal, nothing shows more of it than a player has seen."""

import asyncio
import json
import random
from dataclasses import replace

import pytest

from bot.chat.account import privacy as privacy_screen
from bot.chat.account import stats
from bot.chat.game import postgame, review, starting
from bot.chat.routing import every_route
from bot.chat.screen import Menu
from bot.chat.social import challenges, daily, leaderboard
from bot.domain import actions
from bot.domain.days import DAY, day_of
from bot.domain.errors import Conflict, Refusal
from bot.domain.records import Options, Tier
from bot.runtime.searching import Searcher
from bot.services.account import privacy, table_sessions, visitors
from bot.services.game import dealing
from bot.services.social import daily as daily_service
from bot.storage import games, players
from engine.game import MAX_ACTIONS, Game
from engine.moves import DRAW
from tests.bot.chat.guest import Guest
from tests.bot.dailies import MONDAY, lay_out
from tests.bot.world import Clock, open_app, visitor

COMMANDS = [
    (starting.current_or_new,),
    (review.show,),
    (postgame.replay,),
    (lambda request: postgame.replay(request, solved=True),),
    (challenges.make, None, None),
    (daily.command, None),
    (daily.command, "today"),
    (leaderboard.command, None, None, None, None),
    (stats.show,),
    (privacy_screen.show,),
]
LEFT_ALONE = ("erase", "admin", "reminder", "zone")


def ids_that_could_be_forged(record):
    """One for every route whose fields are a game, a day, a challenge or a plain choice."""
    values = {
        "game": record.id,
        "revision": record.revision,
        "moves": 0,
        "solved": 1,
        "page": 0,
        "day": record.day or MONDAY,
        "challenge": record.challenge_id or 1,
        "whose": "par",
        "invited": "",
        "show_me": 0,
    }
    for route in every_route():
        if all(name in values for name, is_field in route._parts if is_field):
            yield ":".join(str(values[name]) if field else name for name, field in route._parts)
    yield f"ended:{record.id}:replay:0"


def ids_on(screen):
    for row in screen.rows:
        routes = [r for _, r in row.options] if isinstance(row, Menu) else [b.route for b in row]
        yield from (route.id for route in routes)


def cards_pictured(screen):
    picture, shown = screen.picture, 0
    for known in getattr(picture, "positions", [getattr(picture, "knowledge", None)]):
        shown |= known.seen if known else 0
    return shown


async def games_on(app, number):
    async with app.db.read() as connection:
        return await games.on_deal(connection, 1, number)


async def play_a_little_and_resign(player, dice):
    for _ in range(dice.randint(2, 8)):
        moves = [label for label in player.buttons if "→" in label or label == "Draw"]
        await player.press(dice.choice(moves or ["Recycle"]))
    await player.do(actions.Resign(confirmed=True))
    return await player.record()


async def secret_game(app, role, dice):
    ada, bo = Guest(app, 1), Guest(app, 2)
    if role == "daily":
        await ada.command(daily.command, None)
        return ada, await play_a_little_and_resign(ada, dice)
    challenger = ada if role == "challenger" else bo
    await challenger.new()
    record = await play_a_little_and_resign(challenger, dice)
    card = await challenger.command(challenges.make, None, None)
    if role == "entrant":
        await ada.press("Play this deal", card)
        record = await play_a_little_and_resign(ada, dice)
    return ada, record


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("role", ["daily", "challenger", "entrant"])
async def test_no_route_or_command_shows_more_of_a_secret_deal(sqlite_url, role, seed, monkeypatch):
    dice, app = random.Random(seed), await open_app(sqlite_url, Clock(), seed)
    ada, secret = await secret_game(app, role, dice)
    # Its face-down cards tell a position of this deal from those of any other.
    deepest, solved, solve = secret.start.down[6][:3], [], Searcher.solve

    def watched(searcher, board, *budgets, **more):
        solved.append(board.down[6][:3] == deepest)
        return solve(searcher, board, *budgets, **more)

    monkeypatch.setattr(Searcher, "solve", watched)
    forged = [each for each in ids_that_could_be_forged(secret) if not each.startswith(LEFT_ALONE)]
    pictures = 0
    for step in [*COMMANDS, *forged]:
        screen = await (ada.follow(step) if isinstance(step, str) else ada.command(*step))
        for _ in range(3):
            shown = f"{screen.text} {list(ids_on(screen))} {screen.upload and screen.upload.data}"
            assert str(secret.number) not in shown, step
            if screen.picture:
                pictures += is_its_own(screen, secret)
            onward = [each for each in ids_on(screen) if not each.startswith(LEFT_ALONE)]
            if not onward:
                break
            screen = await ada.follow(dice.choice(onward))
    assert "kept for a daily" in (await ada.new(secret.number)).text or "open challenge" in ada.text

    exported = json.loads((await privacy.export(app, 1))[1])
    [row] = [row for row in exported["games"] if row["id"] == secret.id]
    assert all("withheld" in row[part] for part in ("number", "position", "log", "plan"))
    assert [game.id for game in await games_on(app, secret.number)] == [secret.id]
    assert not any(solved)
    assert pictures >= 2, "its own replay, by command and by button"
    await app.close()


def is_its_own(screen, secret):
    """Whether the picture is of the secret deal, which must then show only seen cards."""
    known = getattr(screen.picture, "positions", [getattr(screen.picture, "knowledge", None)])[0]
    line = secret.game.line()
    reached = {secret.start.play_all(line[:moves]).up for moves in range(len(line) + 1)}
    if known is None or known.up not in reached:
        return False
    assert not cards_pictured(screen) & ~secret.game.seen
    return True


@pytest.mark.parametrize("role", ["daily", "challenger", "entrant"])
async def test_once_it_has_closed_the_deal_can_be_watched_and_practised(sqlite_url, clock, role):
    app = await open_app(sqlite_url, clock)
    ada, secret = await secret_game(app, role, random.Random(1))
    assert "Others can still be ranked" in (await ada.command(postgame.replay, solved=True)).text
    assert "Others can still be ranked" in (await ada.command(review.show)).text
    assert not ada.buttons.keys() & {"Watch the solver win"}

    clock.now += 8 * DAY.total_seconds()
    assert f"Deal {secret.number}" in (await ada.command(review.show)).text
    assert (await ada.press("Watch the solver win")).picture.positions[-1].won
    assert "Practice" in (await ada.follow(f"ended:{secret.id}:try:0")).text
    await app.close()


@pytest.mark.parametrize("action", [actions.Check, actions.Hint])
@pytest.mark.parametrize(("left", "tier"), [(10, Tier.CLEAN), (60, Tier.HELPED)])
async def test_near_the_cap_there_is_no_verdict_or_the_game_is_helped(app, action, left, tier):
    await lay_out(app, days=1)
    ada = Guest(app)
    await ada.command(daily.command, None)
    record = await ada.record()
    long_game = Game(record.start).play([DRAW] * (MAX_ACTIONS - left))
    async with app.db.write() as connection:
        await games.save(connection, replace(record, game=long_game))
    await ada.do(action(confirmed=True))
    assert "capped" in ada.text
    assert (await ada.record()).tier is tier


async def test_deleting_just_as_the_daily_opens_gives_no_second_attempt(app, monkeypatch):
    await lay_out(app, days=1)
    ada, today = visitor(1), day_of(app.clock())
    player, add, deleting = await visitors.enrol(app, ada), games.add, []

    async def add_as_they_delete(connection, record):
        await add(connection, record)
        deleting.append(asyncio.create_task(privacy.delete(app, ada.id)))
        await asyncio.wait(deleting, timeout=0.1)

    with monkeypatch.context() as patch:
        patch.setattr(games, "add", add_as_they_delete)
        await daily_service.enter(app, player, today)
    await deleting[0]

    with pytest.raises(Refusal, match="one attempt"):
        await daily_service.enter(app, await visitors.enrol(app, ada), today)


async def test_a_table_request_that_outlasts_delete_stores_nobody(app):
    link = await table_sessions.new_link(app, visitor(1), "en-US")
    session = await table_sessions.session_of(app, await table_sessions.redeem(app, link, "n"))
    await privacy.delete(app, 1)

    with pytest.raises(Conflict):
        await dealing.last_or_new(app, session.visitor)
    with pytest.raises(Conflict):
        await dealing.new_game(app, session.visitor, Options(), 1)
    async with app.db.read() as connection:
        assert await players.get(connection, 1) is None


async def test_a_deal_that_a_friend_has_dealt_says_so_and_is_secret_from_them(app, clock):
    ada, bo = Guest(app, 1), Guest(app, 2)
    await ada.new()
    number = (await play_a_little_and_resign(ada, random.Random(1))).number
    await bo.new(number)
    await bo.do(actions.Resign(confirmed=True))

    assert "was no secret" in (await ada.command(challenges.make, None, None)).text
    assert "Others can still be ranked" in (await bo.command(postgame.replay, solved=True)).text
    assert "Others are yet to play" in (await bo.command(challenges.make, None, None)).text

    clock.now += 8 * DAY.total_seconds()
    for player in (ada, bo):
        await player.new(number)
        await player.do(actions.Resign(confirmed=True))
        assert "only once" in (await player.command(challenges.make, None, None)).text


async def test_a_deal_cannot_be_opened_again_during_an_attempt_at_it(app):
    cards = []
    for host in (Guest(app, 1), Guest(app, 2)):
        await host.new(1)
        await host.do(actions.Resign(confirmed=True))
        cards.append(await host.command(challenges.make, None, None))
    cy = Guest(app, 3)
    await cy.press("Play this deal", cards[0])

    assert "Finish that attempt first" in (await cy.new(1)).text
    assert "Finish that attempt first" in (await cy.press("Play this deal", cards[1])).text
    await cy.do(actions.Resign(confirmed=True))
    assert "counts as helped" in (await cy.press("Play this deal", cards[1])).text
