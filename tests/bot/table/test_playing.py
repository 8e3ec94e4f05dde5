"""The table's commands, sent as the page sends them."""

import json
import random
import re

import pytest

from bot.domain import actions
from bot.domain.records import Tier
from bot.services.account import visitors
from bot.storage import players
from engine import Card, Rules
from engine.game import Game
from engine.knowledge import Knowledge
from engine.solver import solve
from tests.bot.chat.guest import Guest
from tests.bot.chat.together.test_races import Track
from tests.bot.dailies import MONDAYS_WIN, lay_out, win_daily
from tests.bot.table.site import FAIR_DRAW_1
from tests.bot.world import BLUNDER, WIN, current, deal, do, make, set_position
from tests.known import dealt, position

ANY_DEAL = FAIR_DRAW_1 | {"deals": "any"}


@pytest.fixture
async def seated(site, ada):
    await deal(site.app, ada, 1)
    return await site.seat(ada)


async def test_a_game_has_the_same_result_on_the_table_as_in_chat(site, ada, bo, clock):
    for who in (ada, bo):
        await Guest(site.app, who.id).prefer(autoplay=False)
        await deal(site.app, who, 1)
    seated = await site.seat(ada)
    for move in WIN:
        clock.now += 1
        await seated.play(move)
        await do(site.app, bo, actions.Play((move,)))

    table, chat = [await current(site.app, who) for who in (ada, bo)]
    assert (table.game, table.tier, table.earned) == (chat.game, Tier.CLEAN, chat.earned)
    assert table.seconds == pytest.approx(chat.seconds, abs=0.1)
    result = seated.reply["result"]
    assert (result["title"], result["figures"][0]) == ("You won!", ["Score", "690"])
    in_chat = Guest(site.app, bo.id)
    await in_chat.follow(f"board:{chat.id}:{chat.revision}:show")
    assert result["lines"][0] == f"Points 690 + time bonus {chat.bonus:,} = total {chat.total:,}"
    assert all(line in in_chat.text.replace("**", "") for line in result["lines"])
    assert any("First win" in line for line in result["lines"])


async def test_a_stale_action_changes_nothing_and_shows_the_game(site, seated, ada):
    moved_in_chat = await do(site.app, ada, actions.Play(WIN[1:2]))
    for command in ("play", "undo", "restart", "resign", "hint"):
        reply = await seated.do(command, revision=0, moves=["D"])
        assert (reply["stale"], reply["game"]["revision"]) == (True, moved_in_chat.revision)
    assert await current(site.app, ada) == moved_in_chat


async def test_a_game_that_was_dealt_over_in_chat_gives_way_to_the_new_one(site, seated, ada):
    new = await deal(site.app, ada, 2)
    reply = await seated.play("D")
    assert (reply["stale"], reply["game"]["id"], reply["game"]["moves"]) == (True, new.id, 0)


async def test_an_illegal_move_is_refused_with_its_rule_shown_and_spoken(seated):
    reply = await seated.play("9D-F")
    assert (reply["refused"], reply["game"]["moves"]) == (True, 0)
    assert "9♦" in reply["note"]
    assert "9 of diamonds" in reply["spoken"]


async def test_the_stock_never_turns_by_itself_but_autoplay_applies(site, seated, ada):
    board = position("1: 7H | 2: 8S | 3: AC / 2D | 4: 3S")
    await set_position(site.app, await current(site.app, ada), board)
    await seated.do("look")
    await seated.play("7H-2", "2D-4")
    assert "AC-F" in seated.game["lastTap"]
    assert seated.game["position"]["waste"] == []


async def test_the_price_of_a_recycle_is_given_before_it_is_paid(seated):
    await seated.play("AS-F", *"D" * 24)
    before = int(seated.game["score"])
    assert seated.game["recycleCost"] == f"-{before}" != "-0"
    assert (await seated.play("D"))["game"]["score"] == "0"


async def test_in_a_daily_the_price_of_a_recycle_is_a_move(seated):
    await seated.do("daily")
    await seated.play(*"D" * 24)
    assert (seated.game["drawLabel"], seated.game["recycleCost"]) == ("Recycle (1 move)", "1 move")


@pytest.mark.parametrize("draw", [1, 3])
async def test_no_reply_holds_an_unseen_card_or_the_deals_number(site, ada, draw):
    """Checked on the reply's whole text, in every way that a card is written."""
    await deal(site.app, ada, rules=Rules(draw), winnable=False)
    seated, rng = await site.seat(ada), random.Random(draw)
    for turn in range(45):
        record = await current(site.app, ada)
        if turn % 15 == 14:
            await seated.do(rng.choice(["hint", "check"]))
        elif turn % 5 == 4:
            await seated.do(rng.choice(["undo", "redo", "complete", "next", "games"]))
        else:
            await seated.play(rng.choice(record.board.legal_moves()))
        record = await current(site.app, ada)
        text = json.dumps(seated.body, ensure_ascii=False)
        assert str(record.number) not in text
        for card in record.game.knowledge().unseen():
            assert not re.search(rf"\b({card.code}\b|{card.label}|{card.words})", text), card
    assert record.game.knowledge().unseen(), "or the test would prove nothing"


async def test_a_refusal_is_the_same_wherever_an_unseen_card_lies(site, seated, ada):
    board = (await current(site.app, ada)).board
    notes = set()
    for card in Knowledge.of(board).unseen():
        await seated.do("play", moves=["D", f"{card.code}-F"])
        notes.add(seated.reply["note"])
    assert notes == {"That move needs a card that you have not seen yet."}


async def test_the_daily_asks_before_a_price_keeps_its_number_and_gives_a_place(site, ada, bo):
    await deal(site.app, ada, 2)
    await deal(site.app, bo, 2)
    await lay_out(site.app, days=1)
    seated, rival = await site.seat(ada), await site.seat(bo)
    await rival.do("daily")
    first = (await seated.do("daily"))["game"]["id"]
    assert (await seated.do("daily"))["game"]["id"] == first

    await seated.play("D")
    assert "rank below" in (await seated.do("undo"))["question"]["lines"][0]
    assert "Retried" in (await seated.choose("Go back anyway"))["game"]["facts"]
    for command in ("hint", "resign"):
        assert (await seated.do(command))["question"]
    record = await current(site.app, ada)
    assert (record.tier, record.outcome) == (Tier.RETRIED, None)

    *most, last = MONDAYS_WIN
    await make(site.app, ada, most)
    await seated.do("look")
    assert (await seated.play(last))["result"]["place"] == "Place 1 of 2 in this server"
    assert not [fact for fact in seated.game["facts"] if fact.startswith("Deal")]

    await seated.do("games")
    assert "Deal 2" in (await seated.choose("Deal 2"))["game"]["facts"]


async def test_a_hint_can_be_played_and_comes_with_the_coachs_odds(site, seated, ada):
    pointer = (await seated.do("hint"))["pointer"]
    assert re.fullmatch(r"\d+%", pointer["options"][0]["odds"])
    reply = await seated.do("play", moves=pointer["moves"])
    assert (reply["refused"], reply["game"]["facts"][0]) == (False, "Helped")
    assert solve((await current(site.app, ada)).board, seconds=30).moves


async def test_dealing_over_a_game_asks_first_and_a_repeat_deals_nothing_more(site, seated, ada):
    await seated.play("D")
    old = seated.game["id"]
    options = {"draw": 3, "passes": 3, "scoring": "vegas", "deals": "any"}
    question = (await seated.do("deal", **options))["question"]
    assert question["lines"] == [
        "You have an unfinished game, and dealing over it counts as a loss.",
        "Standard, draw 1 · Score 15 · Moves 2 · 0:00",
        "The new deal costs $52.",
    ]
    assert (await current(site.app, ada)).id == old

    agreed = question["choices"][1]["command"]
    ids = {(await seated.do(**agreed))["game"]["id"] for _ in range(2)}
    record = await current(site.app, ada)
    assert (ids, record.rules) == ({record.id}, Rules(3, 3, "vegas"))
    assert seated.reply["options"] == options
    assert "Pass 1 of 3" in seated.game["facts"]


async def test_a_deal_whose_answer_was_lost_is_not_dealt_again(seated):
    old = seated.game["id"]
    first = (await seated.do("deal", **ANY_DEAL))["game"]["id"]
    assert (await seated.do("deal", **ANY_DEAL, game=old))["game"]["id"] == first
    assert (await seated.do("deal", **ANY_DEAL))["game"]["id"] not in (old, first)


async def test_a_deal_number_is_read_as_people_write_it(seated):
    for typed in ("12345", " #12345 ", "12,345", "12.345", "12\u202f345", "１２３４５", "١٢٣٤٥"):
        reply = await seated.do("deal", **FAIR_DRAW_1 | {"deals": "hard"}, number=typed)
        assert "Deal 12345" in reply["game"]["facts"]
    for typed in ("0", "-1", "1.5", "1e3", "12 34", "#", "one", "9" * 17):
        assert await seated.send("deal", **FAIR_DRAW_1, number=typed) == 409
        assert "Deal numbers run from 1" in seated.body["error"]


async def test_a_reload_shows_the_result_and_stakes_nothing(site, ada):
    await deal(site.app, ada, 1, rules=Rules(scoring="vegas"))
    seated = await site.seat(ada)
    await seated.do("resign")
    assert "Your draw 1 bankroll is -$52." in (await seated.do("look"))["result"]["lines"]
    assert (await seated.do("resume", to=seated.game["id"]))["result"]
    assert (await site.seat(ada)).reply["result"], "a link stakes nothing either"
    async with site.app.db.read() as connection:
        assert len((await players.export(connection, ada.id))["games"]) == 1


async def test_keep_playing_stays_in_the_daily_that_is_showing(site, seated):
    await lay_out(site.app)
    await seated.play("D")
    await seated.do("daily")
    keep, *_ = (await seated.do("deal", **FAIR_DRAW_1))["question"]["choices"]
    assert (keep["label"], keep["command"]) == ("Keep playing", None)


async def test_coming_back_does_not_jump_to_the_result_of_another_game(site, seated, ada):
    shown = seated.game["id"]
    await lay_out(site.app)
    await win_daily(site.app, ada)
    assert (await seated.do("look"))["game"]["id"] == shown


async def test_a_session_changes_how_it_plays_but_cannot_hide_export_or_delete(site, seated, ada):
    assert (await seated.do("set", switches={"four_colour": True}))["settings"]["four_colour"]
    assert await seated.send("set", switches={"hidden": True}) == 400
    assert [await seated.send(do) for do in ("export", "delete", "hide")] == [400] * 3
    assert not (await visitors.find(site.app, ada)).hidden


async def test_a_review_is_its_owners_and_shows_only_cards_that_had_been_seen(site, ada, bo):
    await deal(site.app, ada, 14, rules=Rules(3))
    seated = await site.seat(ada)
    await seated.do("set", switches={"autoplay": False})
    await make(site.app, ada, BLUNDER)
    assert await seated.send("review") == 409, "it is still in play"
    await do(site.app, ada, actions.Resign())
    after = (await seated.do("review"))["review"]["firstMoment"]
    assert await (await site.seat(bo)).send("moment", game=seated.game["id"], after=after) == 403

    start = dealt(14, 3)
    while after is not None:
        lesson = (await seated.do("moment", after=after))["lesson"]
        seen = Game(start).play(BLUNDER[:after]).seen
        named = set(re.findall(r'"([2-9TJQKA][CDHS])[-"]', json.dumps(lesson)))
        assert named and all(seen >> Card.parse(code) & 1 for code in named)
        assert not (lesson["isOpen"] and lesson["better"])
        after = lesson["next"]


async def test_a_race_reaches_an_open_table_with_its_clock_and_ends_with_its_places(
    site, seated, clock
):
    track = Track(site.app)
    await track.gather(2)
    assert "starts in 0:45" in (await seated.do("look"))["race"]["line"]
    clock.now += 45
    reply = await seated.do("look")
    assert "The race is on" in reply["note"]
    assert re.match("(10:00|9:59) left · player2", reply["race"]["line"])
    clock.now += 600
    rows = (await seated.do("look"))["result"]["leaders"]["rows"]
    assert [row["isOwn"] for row in rows] == [True, False]


async def test_just_past_midnight_the_table_asks_which_daily_as_chat_does(site, seated, clock):
    await lay_out(site.app)
    await seated.do("daily")
    await seated.play("D")
    yesterdays = seated.game["id"]
    clock.set("2026-12-08 00:05")

    asked = (await seated.do("daily"))["question"]
    assert asked["lines"] == ["Yesterday's daily is unfinished, and closes in 55 minutes."]
    assert (await seated.choose("Finish"))["game"]["id"] == yesterdays
    await seated.do("daily")
    assert (await seated.choose("Start"))["game"]["facts"][0] == "Daily 8 Dec"
