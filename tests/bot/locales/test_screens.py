"""What players read, in each language and in one that shows up any English."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations

import discord
import pytest

from bot.chat.game.typing_moves import suggest_moves
from bot.chat.screen import Menu, Style
from bot.chat.social.dates import suggest_dates
from bot.domain.records import Tier
from bot.locales import FOLDER, reader_for
from bot.locales.catalogues import read
from bot.services.account import visitors
from bot.services.social import servers
from engine import Scoring
from engine.knowledge import Knowledge
from engine.language import card_in_words, reading_as, say
from engine.moves import DRAW
from scripts.extraction import extract
from tests.bot.dailies import MONDAYS_WIN, win_daily
from tests.bot.locales import pseudo
from tests.bot.locales.tour import CHANNEL, GUILD, Tourist
from tests.bot.table.site import FAIR_DRAW_1, Site
from tests.bot.world import WIN, current, make, set_position, visitor
from tests.renderer.board.test_text import MOST_MARKS, alt_text, text_board
from tests.renderer.scenes import EVERY_CARD, FOUR_RUNS, FULLEST, TALLEST

LOCALES = ["de", "es-ES", "es-419", "fr", "pt-BR", "ru", "tr"]


async def prefer(tourist, **settings):
    await visitors.enrol(tourist.app, tourist.visitor)
    await visitors.change(tourist.app, 1, lambda player: replace(player, **settings))


async def see_everything(tourist, clock):
    app, slash, explore = tourist.app, tourist.slash, tourist.explore
    app.table_url = "https://table.example/"
    rival = discord.Object(2)
    rival.display_name = "player2"
    for name in ("stats", "leaderboard", "review", "undo", "solitaire-admin status"):
        await slash(name)  # With nothing to show yet.
    await slash("solitaire-admin channel", channel=discord.Object(CHANNEL))
    await explore(await slash("reminder"))

    for who, tier in ((visitor(2), Tier.RETRIED), (visitor(3), Tier.HELPED)):
        await win_daily(app, who, tier)
    await slash("daily")
    await slash("hint")
    await make(app, tourist.visitor, MONDAYS_WIN[:-1])
    await explore(await slash("move", moves=str(MONDAYS_WIN[-1])))
    await tourist.press("reminder-hour:9")
    await tourist.press("reminder-zone:?")
    clock.set("2026-12-08 12:00")
    await slash("solitaire-admin channel", channel=discord.Object(CHANNEL))
    await tourist.mailroom.round(app)
    await explore(await slash("leaderboard", date="yesterday"))
    await slash("daily", date="?")
    await explore(await slash("leaderboard", date="?"))

    for rules in ({"draw": 3, "passes": 3, "scoring": Scoring.VEGAS}, {}):
        await tourist.new_deal(**rules)
        await tourist.suggest(suggest_moves)
        for typed in ("?", "ks 1", "d"):
            await slash("move", moves=typed)
        await slash("new")
        await explore(await slash("hint"))
    await tourist.suggest(suggest_dates)
    await tourist.new_deal()
    await make(app, tourist.visitor, (DRAW,) * 25 + WIN[:-1])
    await explore(await slash("move", moves=str(WIN[-1])))

    for name in ("remove", "restore", "restore"):
        await slash(f"solitaire-admin {name}", player=rival)
    for name in sorted(tourist.commands.keys() - tourist.commands_used | {"solitaire stats"}):
        await tourist.new_deal()
        await slash("draw")
        if name.endswith(("replay", "challenge")):
            await slash("resign")
        await explore(await slash(name))
    await tourist.press("from a later release")
    await tourist.press("erase:1")


def too_long(tourist):
    return [text for text, limit in tourist.texts if not 0 < len(text) <= limit]


async def test_no_text_bypasses_the_catalogues(app, clock, monkeypatch, no_errors_logged):
    catalogue = pseudo.install(monkeypatch, pseudo.Pseudo())
    tourist = Tourist(app, clock, monkeypatch)
    # Discord says English, and the dispatcher remembers nothing: each handler must ask the player.
    tourist.dispatcher._chosen_languages = _Forgetful()
    await prefer(tourist, language=pseudo.TAG)
    await servers.change(app, 9, GUILD, lambda server: replace(server, language=pseudo.TAG))
    await see_everything(tourist, clock)

    posts = [text for *_, text in tourist.mailroom.sent]
    assert len(tourist.kinds_pressed) > 70
    assert len(posts) == 2, "a daily post and a reminder"
    assert len(tourist.in_pictures) > 20
    texts = [text for text, _ in tourist.texts]
    assert pseudo.english_in([*texts, *posts, *tourist.in_pictures, *tourist.suggested]) == set()
    template = extract()
    unknown = {text for text, context in catalogue.asked if template.get(text, context) is None}
    assert unknown <= {"{moves}"}, "only a bare list of moves has nothing to translate"


class _Forgetful(dict):
    def __setitem__(self, key, value):
        pass


async def test_every_screen_fits_in_the_longest_words(app, clock, monkeypatch, no_errors_logged):
    pseudo.install(monkeypatch, pseudo.Longest())
    tourist = Tourist(app, clock, monkeypatch, pseudo.TAG)
    await see_everything(tourist, clock)
    assert not too_long(tourist)


async def test_no_screen_has_two_buttons_with_one_label(app, clock, monkeypatch):
    tourist = Tourist(app, clock, monkeypatch)
    await see_everything(tourist, clock)
    neighbours = set()
    for screen in tourist.screens:
        labels = [each.label for row in screen.rows if not isinstance(row, Menu) for each in row]
        neighbours.update(combinations(labels, 2))
    assert ("Playing", "Play") in neighbours
    assert not [pair for pair in neighbours if pair[0] == pair[1]]
    for path in FOLDER.glob("*.po"):
        worded = defaultdict(set)
        for message in read(path):
            if message.string:
                worded[message.id].add(message.string)
        assert not [(a, b) for a, b in neighbours if worded[a] & worded[b]], path.name


@pytest.mark.parametrize("locale", LOCALES)
async def test_a_whole_game_is_won_on_the_buttons(app, clock, monkeypatch, locale):
    tourist = Tourist(app, clock, monkeypatch, locale)
    await tourist.new_deal()
    for _ in range(200):
        hinted = await tourist.slash("hint")
        buttons = [button for row in hinted.rows if not isinstance(row, Menu) for button in row]
        (green,) = [button for button in buttons if button.style is Style.GREEN]
        if "🎉" in (last := await tourist.press(green.route.id)).text:
            break
    assert (await current(app, tourist.visitor)).outcome == "won"
    with reading_as(reader_for(locale)):
        assert say("You won!") in last.text
    assert "You won" not in last.text
    assert not too_long(tourist)


@pytest.mark.parametrize("locale", LOCALES)
async def test_the_longest_positions_fit_uncut(app, clock, monkeypatch, locale):
    tourist = Tourist(app, clock, monkeypatch, locale)
    for board in (FULLEST, TALLEST, FOUR_RUNS):
        for text_board_on in (False, True):
            await prefer(tourist, text_board=text_board_on)
            await tourist.new_deal(draw=board.rules.draw, passes=board.rules.passes)
            await set_position(app, await current(app, tourist.visitor), board)
            await tourist.slash("play")
            await tourist.slash("hint")
            await tourist.suggest(suggest_moves)
    assert not too_long(tourist)
    assert max(len(screen.text) for screen in tourist.screens) < 2000, "at 2,000 it has been cut"
    assert max(map(len, tourist.suggested)) <= 100


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize(("text_of", "limit"), [(alt_text, 1024), (text_board, 1300)])
def test_the_fullest_position_is_described_with_every_card_that_shows(locale, text_of, limit):
    knowledge = Knowledge.of(FULLEST, EVERY_CARD)
    showing = {*knowledge.stock, *knowledge.waste, *(card for run in knowledge.up for card in run)}
    with reading_as(replace(reader_for(locale), cards_in_words=True)):
        text = text_of(knowledge, MOST_MARKS)
        assert len(text) <= limit
        assert all(card.label in text or card_in_words(card) in text for card in showing)


async def test_no_text_of_the_table_bypasses_the_catalogues(app, monkeypatch):
    pseudo.install(monkeypatch, pseudo.Pseudo())
    who = visitor(1)
    await visitors.enrol(app, who)
    await visitors.change(app, 1, lambda player: replace(player, language=pseudo.TAG))
    async with Site(app) as site:
        caller = await site.seat(who)
        replies = [caller.reply, await caller.do("hint"), await caller.play(DRAW)]
        replies.append(await caller.do("deal", **FAIR_DRAW_1))
        replies.append(await caller.do("daily"))
        replies += [await caller.do("games"), await caller.do("hint"), await caller.play("KS-F")]
        await make(app, who, MONDAYS_WIN[:-1])
        await caller.do("resume")
        replies.append(await caller.play(MONDAYS_WIN[-1]))
        replies.insert(0, await caller.do("review"))
        assert await caller.send("deal", **FAIR_DRAW_1, number="?") != 200
        replies.append(caller.body)

    assert sum(bool(reply.get("question")) for reply in replies) == 3
    assert replies[-2]["result"]
    assert pseudo.english_in(_shown_by_the_page(replies)) == set()


def _shown_by_the_page(value):
    """Every string of the table's JSON, but for those that only its script reads."""
    if isinstance(value, dict):
        codes = ("position", "finish", "look", "moves", "lastTap", "outcome", "command", "tone")
        codes += ("address", "parts")  # A review's lines, cut at their marks, are those of chat.
        settings = ("language", "scoring", "deals", "theme")
        value = [each for key, each in value.items() if key not in (*codes, *settings)]
    if isinstance(value, list):
        return [text for each in value for text in _shown_by_the_page(each)]
    return [value] if isinstance(value, str) else []
