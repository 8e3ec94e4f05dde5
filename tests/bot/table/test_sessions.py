"""Links and sessions: who is let in, for how long, and what is kept."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.services.account import privacy, visitors
from bot.services.social import servers
from bot.storage import players
from engine.moves import DRAW
from tests.bot.table.site import FAIR_DRAW_1, Site
from tests.bot.world import current, deal, open_app

MINUTE, DAY = 60, 24 * 3600


@pytest.fixture
async def app(database_url, clock, ada):
    app = await open_app(database_url, clock)
    await deal(app, ada, 1)
    yield app
    await app.close()


async def rows(app, who):
    async with app.db.read() as connection:
        return await players.export(connection, who.id)


async def test_a_link_works_once_and_only_as_it_was_given(site, ada):
    link, first, second = await site.link(ada), site.caller(), site.caller()
    for altered in (link[:-1], link + "A", link.swapcase(), "#", "#\x00é"):
        assert await first.redeem(altered) == 401
    first.session = link.partition("#")[2]
    assert await first.send("look") == 401, "a link is not a session"

    assert await first.redeem(link) == 200
    assert await second.redeem(link) == 401
    assert "has been used" in second.body["error"]
    assert await second.redeem(f"#{first.session}") == 401, "nor a session a link"
    assert (await first.do("look"))["game"]["id"] == (await current(site.app, ada)).id


async def test_of_many_who_race_for_a_link_one_gets_in(site, ada):
    link = await site.link(ada)
    statuses = await asyncio.gather(*(site.caller().redeem(link) for _ in range(6)))
    assert sorted(statuses) == [200] + [401] * 5


async def test_a_browser_that_lost_the_answer_gets_the_same_session(site, ada):
    link, before, after = await site.link(ada), site.caller(), site.caller()
    assert await before.redeem(link, "n" * 32) == await after.redeem(link, "n" * 32) == 200
    assert before.session == after.session


async def test_a_link_and_a_session_expire_and_are_then_forgotten(site, ada, clock):
    link, caller = await site.link(ada), site.caller()
    clock.now += 5 * MINUTE
    assert await caller.redeem(link) == 401

    link = await site.link(ada)
    clock.now += 5 * MINUTE - 1
    assert await caller.redeem(link) == 200
    clock.now += 7 * DAY - 1
    await privacy.forget_expired(site.app)
    assert await caller.send("look") == 200
    clock.now += 1
    assert await caller.send("look") == 401
    await privacy.forget_expired(site.app)
    assert (await rows(site.app, ada))["table_sessions"] == []


async def test_a_newer_link_ends_the_older_link_and_the_session(site, ada):
    seated, older = await site.seat(ada), await site.link(ada)
    assert await seated.send("look") == 401
    newer = await site.link(ada)
    assert [await site.caller().redeem(link) for link in (older, newer)] == [401, 200]


async def test_delete_ends_the_session_and_the_table_stores_the_player_no_more(site, ada):
    seated = await site.seat(ada)
    await privacy.delete(site.app, ada.id)
    assert await seated.send("deal", **FAIR_DRAW_1) == 401
    assert "Unless you have deleted your data" in seated.body["error"]
    assert not any((await rows(site.app, ada)).values())


async def test_signing_out_ends_the_session_on_the_server_too(site, ada):
    seated = await site.seat(ada)
    assert [await seated.post("api/sign-out", {}), await seated.send("look")] == [200, 401]


async def test_no_secret_is_stored_and_the_export_holds_no_digest(site, ada):
    link, caller = await site.link(ada, "de"), site.caller()
    assert link.partition("#")[2] not in str(await rows(site.app, ada))
    await caller.redeem(link)
    assert caller.session not in str(await rows(site.app, ada))

    _, exported = await privacy.export(site.app, ada.id)
    (session,) = json.loads(exported)["table_sessions"]
    assert set(session) == {"player_id", "opened", "expires_at", "guild_id", "locale"}
    assert (session["opened"], session["locale"]) == (True, "de")


async def test_the_table_brings_back_no_old_name_and_no_deleted_server(site, ada, monkeypatch):
    seated = await site.seat(ada)
    await visitors.find(site.app, replace(ada, name="Ada L", nick="Countess"))
    assert (await seated.do("look"))["name"] == "Countess"
    monkeypatch.setattr(servers, "KEPT_AFTER_LEAVING", 0)
    await servers.joined(site.app, 7, ada.guild_id)
    await servers.left(site.app, ada.guild_id)
    await servers.forget_left(site.app)
    assert (await seated.do("look"))["name"] == "Ada L"
    assert (await rows(site.app, ada))["members"] == []


async def test_another_players_game_is_refused_and_not_shown(site, ada, bo):
    theirs = await deal(site.app, bo, 2)
    seated = await site.seat(ada)
    for command in ("play", "undo", "hint", "resign"):
        assert await seated.send(command, game=theirs.id, revision=0, moves=["D"]) == 403
        assert list(seated.body) == ["error"]
    assert (await seated.do("resume", to=theirs.id))["game"]["id"] != theirs.id
    await seated.do("deal", **FAIR_DRAW_1, number="3", game=theirs.id, give_up=theirs.id)
    assert await current(site.app, bo) == theirs


async def test_two_processes_share_a_session_and_make_a_repeated_request_once(
    site, ada, database_url, clock
):
    other_app = await open_app(database_url, clock, seed=2)
    async with Site(other_app) as other:
        here, there = site.caller(), other.caller()
        assert await there.redeem(await site.link(ada)) == 200
        here.session = there.session
        here.reply = await there.do("look")

        draws = await asyncio.gather(here.play("D"), there.play("D"))
        assert sorted(reply["stale"] for reply in draws) == [False, True]
        assert (await current(site.app, ada)).game.line().count(DRAW) == 1

        await here.do("resign")
        vegas = FAIR_DRAW_1 | {"scoring": "vegas", "deals": "any"}
        await asyncio.gather(here.do("deal", **vegas), there.do("deal", **vegas))
        assert here.game["id"] == there.game["id"] == (await current(site.app, ada)).id
        totals = (await rows(site.app, ada))["totals"]
        assert sum(row["bankroll"] for row in totals) == -52
    await other_app.close()
