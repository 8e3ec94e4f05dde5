"""What must hold in Chromium, Firefox and WebKit alike, against the real server."""

import asyncio
import os
import random
from dataclasses import replace
from itertools import count, pairwise

import pytest
import pytest_asyncio

from bot.table import playing
from engine import Rules
from engine.language import card_in_words
from engine.moves import parse_line
from renderer.cards.sizes import CARD_HEIGHT
from tests.bot.chat.guest import Guest
from tests.bot.table import engines, sloppy
from tests.bot.table.browser import SETTLED
from tests.bot.table.engines import LEFT, RIGHT
from tests.bot.table.site import Site
from tests.bot.world import Clock, deal, open_app
from tests.known import WINS, dealt, position

pytestmark = pytest.mark.asyncio(loop_scope="module")

LINE = next(parse_line(w["moves"]) for w in WINS if (w["deal"], w["draw"]) == ("5", "3"))
PHONES = [(320, 568), (390, 844), (667, 300), (844, 390)]
RANK_HEIGHT = 36 / CARD_HEIGHT
"""The share of a card's height in which its rank and suit end."""
_players = count(1)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(tmp_path_factory):
    app = await open_app(f"sqlite:///{tmp_path_factory.mktemp('table') / 'klondike.db'}", Clock())
    async with Site(app) as site:
        yield site
    await app.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=engines.PROGRAMS)
async def engine(request):
    if not (engines.is_installed(request.param) or os.environ.get("CI")):
        pytest.skip(f"needs {request.param}")
    async with engines.started(request.param) as engine:
        yield engine


@pytest_asyncio.fixture(loop_scope="module")
async def player(site, engine, no_errors_logged):
    player = Guest(site.app, next(_players))
    await player.prefer(autoplay=False, auto_turn=False)
    yield player
    assert await engine.run("() => window.faults") == []


async def sit(engine, site, player, size):
    await engine.goto("about:blank")
    await engine.goto(await site.link(player.visitor))
    await engine.run(SETTLED)
    await engine.run(NOTE_FAULTS)
    await resize(engine, *size)


async def resize(engine, width, height):
    await engine.resize(width, height)
    await engine.run(AT_SIZE, width, height)


async def test_a_whole_game_is_won_with_the_mouse(engine, site, player):
    """By drags, with a first try at each tenth move given up by Esc.

    The right-click comes last, as WebKit's driver never lets that button go.
    """
    await deal(site.app, player.visitor, 5, rules=Rules(3))
    await sit(engine, site, player, (700, 560))
    board, click = dealt(5, 3), [("down", LEFT), ("up", LEFT)]
    for number, move in enumerate(LINE):
        if move.card is None:
            await engine.mouse(sloppy.grip(*await sloppy.boxes(engine, "S")), *click)
        else:
            start, end = await sloppy.ends_of(engine, move, board)
            if number % 10 == 0:
                await engine.mouse(start, ("down", LEFT), end)
                await engine.escape()
                await engine.mouse(("up", LEFT))
                await engine.run(SETTLED)
                assert (await player.record()).game.moves == number
                await sloppy.boxes(engine, move.card)
            if number == len(LINE) - 1:
                await engine.mouse(start, ("down", RIGHT), ("up", RIGHT))
            else:
                await engine.mouse(start, ("down", LEFT), end, ("up", LEFT))
        board = board.play(move)
    assert "You won!" in await engine.run(TEXT_ONCE_THERE, "#result[open]")
    assert (await player.record()).game.line() == tuple(LINE)


async def test_after_sloppy_gestures_and_lag_every_move_is_one_that_was_aimed_at(
    engine, site, player, monkeypatch
):
    lag, carry_out = random.Random(1), playing.carry_out

    async def late(*arguments):
        await asyncio.sleep(lag.choice([0] * 8 + [0.05, 0.3]))
        return await carry_out(*arguments)

    monkeypatch.setattr(playing, "carry_out", late)
    await deal(site.app, player.visitor, 5, rules=Rules(3))
    await sit(engine, site, player, (500, 844))
    fingers, board, aimed = sloppy.Fingers(engine, random.Random(1)), dealt(5, 3), LINE[:60]
    for move in aimed:
        if fingers.rng.random() < 0.7:
            await fingers.fumble(board)
        await fingers.make(move, board)
        board = board.play(move)
    await engine.run(SETTLED)

    assert len(fingers.used) == 13, "every gesture"
    assert (await player.record()).game.line() == tuple(aimed)
    labels = await engine.run(LABELS)
    for column, cards in enumerate(board.up, 1):
        words = ", ".join(map(card_in_words, cards)) or "empty"
        assert labels[str(column)].startswith(f"Column {column}: {words}.")
    assert f"Cards left: {len(board.stock)}." in labels["S"] or not board.stock
    assert await engine.run(TEXT_ONCE_THERE, "#moves") == str(len(aimed))


def tallest_column_and_fullest_stock():
    """All of the stock has been seen."""
    run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
    board = position(f"1: 9C | 2: 9D | 7: {run}", draw=3)
    rest = (*board.down[0], *board.down[1], *board.stock)
    down = (rest[24:28], rest[28:], *board.down[2:])
    return replace(board, down=down, waste=rest[:3], stock=rest[3:24], pass_number=2)


@pytest.mark.parametrize("settings", [{}, {"left_handed": True, "language": "de"}], ids=str)
async def test_every_rank_is_whole_and_no_button_covers_a_card(engine, site, player, settings):
    await player.sit_at(tallest_column_and_fullest_stock())
    await player.prefer(**settings)
    await sit(engine, site, player, PHONES[-1])
    for width, height in [*PHONES, (360, 560), (568, 320), (800, 600), (1000, 660)]:
        await resize(engine, width, height)
        cards, chips, buttons = await engine.run(MEASURES)
        assert (len(cards), len(chips), len(buttons)) == (52, 24, 8)
        for box in (*cards, *chips, *buttons):
            assert 0 <= box["left"] < box["right"] <= width + 0.5, (width, height)
            assert 0 <= box["top"] < box["bottom"] <= height + 0.5, (width, height)
        assert not [b for b in buttons for c in (*cards, *chips) if overlap(b, c)], (width, height)
        assert not [b for b in chips for c in cards if overlap(b, c)], (width, height)
        run = await sloppy.boxes(engine, *tallest_column_and_fullest_stock().up[6])
        least = min(lower["y"] - upper["y"] for upper, lower in pairwise(run))
        assert least + 1 > RANK_HEIGHT * run[0]["height"], (width, height)
        assert not [chip for chip in chips if chip["rankWidth"] > chip["width"]], (width, height)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 0 and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


NOTE_FAULTS = """() => {
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
}"""
AT_SIZE = """async (width, height) => {
    const frame = () => new Promise(requestAnimationFrame);
    document.documentElement.style.width = `${width}px`;  // WebKit's window is 447 wide at least.
    const isWide = () => innerWidth >= width && innerWidth <= Math.max(width, 450);
    for (let tries = 0; !isWide() || innerHeight !== height; tries++) {
        if (tries > 1000) throw new Error(`The window is ${innerWidth} by ${innerHeight}.`);
        await frame();
    }
    await frame().then(frame);
    for (const flight of document.getAnimations()) flight.finish();
}"""
TEXT_ONCE_THERE = """async (selector) => {
    while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 20));
    return document.querySelector(selector).textContent;
}"""
LABELS = """() => Object.fromEntries(
    [...document.querySelectorAll(".pile")].map((pile) => [pile.dataset.pile, pile.ariaLabel]))"""
MEASURES = """async () => {
    const { showOffers } = await import(new URL("page/message.js", location.href));
    showOffers(["rewind", "restart", "dealVegas"]);  // The most that a position has.
    const measure = (each) => {
        const [box, rank] = [each, each.querySelector("b")].map((e) => e?.getBoundingClientRect());
        return { rankWidth: rank?.width, ...box.toJSON() };
    };
    const kinds = [".card", "#seen li", "#offers button, nav button"];
    return kinds.map((selector) => [...document.querySelectorAll(selector)].map(measure));
}"""
