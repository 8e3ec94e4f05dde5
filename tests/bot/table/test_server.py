"""What the server turns away, what it serves, and what it keeps out of the log."""

import asyncio
import logging
import re
from dataclasses import replace
from pathlib import Path

import pytest

import bot.table
from bot.domain.errors import StorageError
from bot.services.account import visitors
from bot.services.game import play
from bot.services.limits import RateLimit
from bot.storage.faults import Fault
from bot.table.page_texts import page_words
from engine.moves import DRAW
from tests.bot.table.site import Site
from tests.bot.world import current, deal

PAGE = Path(bot.table.__file__).parent / "page"


@pytest.fixture
async def seated(site, ada):
    await deal(site.app, ada, 1)
    return await site.seat(ada)


async def test_only_the_tables_own_origin_is_answered(site, seated, ada):
    link = await site.link(ada)
    asked = {"link": link.partition("#")[2], "nonce": "n" * 32}
    for origin in ("https://elsewhere.example", "null", "", site.origin + "0"):
        assert await seated.post("api/session", asked, Origin=origin) == 403
        assert await seated.post("api/command", {"do": "look"}, Origin=origin) == 403
    async with site.http.options(site.url + "api/command") as preflight:
        assert not [name for name in preflight.headers if name.startswith("Access-Control")]
    assert await seated.redeem(link) == 200, "none of that spent the link"


async def test_a_request_that_the_page_would_never_send_is_refused_unread(site, seated, ada):
    before = await current(site.app, ada)
    on_board = {"do": "play", "game": before.id, "revision": 0, "moves": ["D"]}
    wrong = [
        *({"do": do} for do in ("export", "delete", "", None, ["look"], "play")),
        *({"moves": moves} for moves in ([], "D", ["D\n"], ["1H-3"], ["AS-8"], [7])),
        *({"game": game} for game in (0, 2**63, "1", 1.5, None, True)),
        {"revision": None},
    ]
    for change in wrong:
        body = change if "do" in change else on_board | change
        assert await seated.post("api/command", body) == 400, body
    assert await seated.post("api/command", on_board | {"padding": "x" * 1024}) == 413
    assert await seated.post("api/command", on_board, **{"Content-Type": "text/plain"}) == 415
    assert await seated.post("api/command", on_board, **{"Content-Encoding": "gzip"}) == 200
    assert (await current(site.app, ada)).game.line().count(DRAW) == 1


async def test_a_large_body_with_no_stated_length_is_cut_off(site):
    async def chunks():
        for _ in range(4):
            yield b" " * 500

    headers = {"Origin": site.origin, "Content-Type": "application/json"}
    async with site.http.post(site.url + "api/command", data=chunks(), headers=headers) as answer:
        assert answer.status == 413


async def test_the_players_rate_is_the_one_that_chat_has(site, seated, ada):
    site.app.limit = RateLimit(1, clock=lambda: 0)
    site.app.limit.spend(ada.id, 3)
    assert await seated.send("play", moves=["D"]) == 429
    assert seated.body["error"].startswith("Too fast")


async def test_a_flood_of_wrong_secrets_shuts_out_only_its_own_address(site, seated, monkeypatch):
    monkeypatch.setattr("bot.table.guard.WRONG_SECRETS_A_SECOND", 0.001)
    async with Site(site.app) as strict:
        flooder, player = strict.caller(), strict.caller()
        player.session, look = seated.session, {"do": "look"}
        statuses = [
            await flooder.post("api/command", look, **{"X-Forwarded-For": f"{claim}, 192.0.2.1"})
            for claim in ("192.0.2.7", "192.0.2.8")
        ]
        assert statuses == [401, 429]
        for _ in range(3):
            assert await player.post("api/command", look, **{"X-Forwarded-For": "192.0.2.2"}) == 200


async def test_a_forwarded_line_of_the_clients_own_does_not_choose_its_address(app, monkeypatch):
    monkeypatch.setattr("bot.table.guard.WRONG_SECRETS_A_SECOND", 0.001)
    statuses = []
    async with Site(app) as site:
        for claim in ("192.0.2.7", "192.0.2.8"):
            headers = [("X-Forwarded-For", claim), ("X-Forwarded-For", "192.0.2.1")]
            headers.append(("Origin", site.origin))
            url, look = site.url + "api/command", {"do": "look"}
            async with site.http.post(url, json=look, headers=headers) as answer:
                statuses.append(answer.status)
    assert statuses == [401, 429]


async def test_no_secret_reaches_the_log_whatever_goes_wrong(app, ada, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    await deal(app, ada, 1)
    async with Site(app) as site:
        link, caller = await site.link(ada), site.caller()
        secret = link.partition("#")[2]
        assert await caller.post("api/session", {"link": secret}) == 400
        await caller.redeem(link)
        await caller.do("look")

        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(f"POST / HTTP/1.1\r\nAuthorization: {caller.session}\x01\r\n\r\n".encode())
        assert b" 400 " in await reader.read()
        writer.close()

        for fault, status in ((StorageError(Fault.TOO_BUSY()), 503), (KeyError(), 500)):

            async def fail(*_, fault=fault):
                raise fault

            monkeypatch.setattr(play, "act", fail)
            assert await caller.send("undo") == status
    assert "A request to the table failed" in caplog.text
    assert secret not in caplog.text
    assert caller.session not in caplog.text


async def test_every_answer_has_the_policy_and_only_the_pages_files_are_served(site):
    served = ("", "page/main.js", "page/table.css", "cards/classic-2.png")
    missing = ("page/index.html", "page/..%2Fserver.py", "cards/pink-2.png", "metrics")
    for path in served + missing:
        async with site.http.get(site.url + path) as answer:
            assert answer.status == (200 if path in served else 404), path
            policy = answer.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'")
            assert not re.search(
                r"unsafe|\*|http|data:", policy.replace("img-src 'self' data:", "")
            )
            tag = answer.headers.get("ETag")
        if path in served:
            async with site.http.get(site.url + path, headers={"If-None-Match": tag}) as again:
                assert again.status == 304


async def test_an_address_with_a_path_works_whether_or_not_the_proxy_strips_it(app, ada):
    await deal(app, ada, 1)
    async with Site(app, "/games/klondike/") as site:
        seated = await site.seat(ada)
        seated.url = site.origin + "/"
        assert await seated.send("look") == 200


async def test_the_words_are_sent_only_to_a_page_that_lacks_them(seated):
    assert "words" not in await seated.do("look")
    await seated.post("api/command", {"do": "look"}, **{"Content-Language": "fr"})
    assert seated.body["words"] == page_words()


def test_the_page_has_no_words_of_its_own_and_uses_all_that_it_is_sent():
    html = (PAGE / "index.html").read_text(encoding="utf-8")
    scripts = "".join(path.read_text(encoding="utf-8") for path in PAGE.glob("*.js"))
    bare = re.sub(r"<kbd>.</kbd>|<option>\d+|<[^>]*>|\$\w+", "", html)
    assert not re.search(r"\w", bare)

    keys = set(page_words()["texts"])
    named = re.findall(r'(?:data-text=|data-label=|say\()"(\w+)"', html + scripts)
    assert set(named) <= keys
    assert keys - set(re.findall(r'"(\w+)"', html + scripts)) == {"needsScript"}


async def test_the_table_speaks_the_players_language_and_before_that_the_browsers(site, ada):
    async with site.http.get(site.url, headers={"Accept-Language": "fr-CA,en;q=0.5"}) as page:
        assert '<html lang="fr">' in await page.text()
    await deal(site.app, ada, 1)
    caller = site.caller()
    await caller.redeem(await site.link(ada, "de"))
    assert (await caller.do("look"))["words"]["language"] == "de"

    await visitors.change(site.app, ada.id, lambda player: replace(player, language="ru"))
    reply = await caller.play("9D-F")
    for text in (reply["note"], reply["spoken"], reply["words"]["cards"]["9D"]):
        assert not re.search("[a-z]", text), text
    assert "{cards}" in reply["words"]["texts"]["waste"], "the page fills that in"
