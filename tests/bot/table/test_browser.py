"""The page, played in Chromium against the real server."""

import asyncio
import json
import random
import re

from playwright.async_api import expect

from bot.domain import actions
from bot.domain.records import Tier
from bot.table.views import position_json
from engine import Move, Rules
from engine.knowledge import Knowledge
from engine.moves import DRAW, HOME, WASTE, parse_line
from tests.bot.dailies import lay_out
from tests.bot.table.browser import target_of
from tests.bot.table.room import IN_CHROMIUM, PHONE
from tests.bot.world import WIN, make, win
from tests.known import RULE_SETS, WINS, dealt, position

pytestmark = IN_CHROMIUM

DRAW_3_WINS = {int(w["deal"]): parse_line(w["moves"]) for w in WINS if w["draw"] == "3"}
SHOWN_CARDS = "[...document.querySelectorAll('.card:not(.buried)')].map((c) => c.dataset.card)"


async def choose_a_deal(tab):
    await tab.press("More")
    await tab.press("Daily and other deals")


async def expect_a_clean_win(room, tab):
    await expect(tab.page.get_by_role("dialog", name="You won!")).to_contain_text("First win")
    record = await room.chat.record()
    assert (record.won, record.tier) == (True, Tier.CLEAN)


async def test_a_whole_game_is_won_by_touch_on_a_small_left_handed_phone(room):
    await room.deal(1, draw=3, left_handed=True)
    tab = await room.open(**PHONE)
    assert tab.page.url == room.site.url, "the secret is gone from the address"
    assert (await tab.centre("S"))[0] > (await tab.centre("FS"))[0]

    async def by_touch(move, _):
        await tab.touch(*(await tab.ends_of(move) if move.card else [await tab.centre("S")]))

    await room.play_out(tab, DRAW_3_WINS[1], by_touch, until_complete=True)
    await tab.button("Auto-complete").tap()
    await expect_a_clean_win(room, tab)


async def test_a_whole_game_is_won_by_keyboard(room):
    await room.deal(13, draw=3)
    tab = await room.open()

    async def by_keys(move, board):
        source = board.pile_of(move.card) if move.card else None
        if source == HOME:
            await tab.pile(f"F{move.card.code[1]}").press("Enter")
        elif move.card:
            await tab.page.keyboard.press("w" if source == WASTE else str(source + 1))
        await tab.page.keyboard.press(target_of(move)[0].lower() if move.card else "d")

    await room.play_out(tab, DRAW_3_WINS[13], by_keys, until_complete=True)
    await tab.page.keyboard.press("a")
    await expect_a_clean_win(room, tab)


async def test_a_screen_reader_is_given_every_pile_and_told_every_change(room):
    await room.chat.prefer(autoplay=False)
    await room.chat.sit_at(position("1: 7H 6S | 2: 8S | 3: AC | 5: KD"))
    tab = await room.open()
    page, spoken = tab.page, tab.page.locator("#spoken")

    def pile(name):
        return page.get_by_role("button", name=name)

    await pile("Column 1: 7 of hearts, 6 of spades. Face down: 6.").dispatch_event("click")
    await expect(spoken).to_contain_text("Picked up 7 of hearts, 6 of spades.")
    await pile("Column 4: empty.").dispatch_event("click")
    await expect(spoken).to_contain_text("King")

    await page.keyboard.press("Tab")
    for key in ("ArrowDown", "Enter", "ArrowRight", "Space"):
        await page.keyboard.press(key)
    await expect(spoken).to_contain_text(re.compile("7 of hearts to 8 of spades. Turned up .+ of"))
    for key in ("ArrowRight", "Enter", "Enter"):
        await page.keyboard.press(key)
    await expect(pile("Foundation: Ace of clubs.")).to_be_visible()
    await page.keyboard.press("u")
    await expect(spoken).to_contain_text(
        "Undone. Empty foundation, for the Ace of clubs. Column 3: Ace"
    )


async def test_a_screen_reader_hears_a_draw_of_three_and_what_a_waste_card_uncovers(room):
    await room.chat.prefer(autoplay=False)
    await room.chat.sit_at(
        position("1: 7H | 2: 9S | 3: JC | 4: JD | 5: KD | stock: 2D 9C 6S", draw=3)
    )
    tab = await room.open()
    spoken = tab.page.locator("#spoken")
    await tab.page.keyboard.press("d")
    await expect(spoken).to_contain_text("Waste: 6 of spades, 9 of clubs, 2 of diamonds.")
    await tab.page.keyboard.type("w1")
    await expect(spoken).to_contain_text("Waste: 9 of clubs, 2 of diamonds.")


async def test_taps_double_taps_and_careless_drops(room):
    await room.chat.prefer(autoplay=False)
    await room.chat.sit_at(position("1: 7H 6S | 2: 8S | 3: AC | 4: AD | 5: 9D | 6: QC | 7: KH"))
    tab = await room.open(has_touch=True)

    async def tap(*cards):
        for card in cards:
            await tab.touch((await tab.ends_of(Move.parse(f"{card}-1")))[0])
        await tab.settled()

    await tap("KH", "7H", "8S")  # The first is a change of mind.
    await tab.page.mouse.dblclick(*(await tab.ends_of(Move.parse("AC-F")))[0])
    await tab.settled()
    await tab.page.touchscreen.tap(*(await tab.ends_of(Move.parse("AD-F")))[0])
    await tab.page.touchscreen.tap(*await tab.centre("FS"))
    await tab.settled()
    await tab.drag(Move.parse("8S-5"), miss=(-60, 150))
    await tab.settled()
    assert await room.line() == "7H-2 AC-F AD-F 8S-5"

    await tab.drag(Move.parse("QC-5"))
    await expect(tab.page.locator("#note")).to_contain_text("Q♣")
    await tab.press("Undo")
    await tab.press("Redo")
    await tab.settled()
    record = await room.chat.record()
    assert (record.game.moves, record.game.undos) == (4, 1)


async def test_a_game_begun_in_chat_goes_on_at_the_table_and_is_finished_in_chat(room):
    await room.deal(1)
    for move in WIN[:3]:
        await room.chat.do(actions.Play((move,)))
    await room.chat.press("More")
    link = (await room.chat.press("In browser")).link
    stale_board = await room.chat.do(actions.Show())

    tab = await (await room.new_tab()).open(link.url)
    for move in WIN[3:8]:
        await tab.drag(move)
        await tab.settled()

    await room.chat.press("Draw", stale_board)
    assert "Moves 8" in room.chat.text
    assert "out of date" in room.chat.text
    for move in WIN[8:]:
        await room.chat.do(actions.Play((move,)))
    assert "You won" in room.chat.text
    await tab.drag(DRAW)
    await expect_a_clean_win(room, tab)


async def test_a_reload_two_tabs_a_used_link_and_a_newer_one(room):
    await room.deal(1)
    link = await room.site.link(room.who)
    first = await (await room.new_tab()).open(link)
    await first.drag(DRAW)
    await first.settled()
    shown = set(await first.page.evaluate(SHOWN_CARDS))
    await first.page.reload()
    await first.settled()
    assert set(await first.page.evaluate(SHOWN_CARDS)) == shown

    second = await (await room.new_tab()).open(link)
    await expect(second.page.get_by_role("dialog")).to_contain_text("That link no longer works")
    await second.press("Play on")
    await second.drag(WIN[0])
    await second.settled()
    await first.drag(DRAW)
    await expect(first.page.locator("#note")).to_contain_text("out of date")
    await expect(first.pile("FS")).to_have_accessible_name("Foundation: Ace of spades.")
    assert await room.line() == "D AS-F"

    await room.site.link(room.who)
    await first.drag(DRAW)
    await expect(first.page.get_by_role("alert")).to_contain_text("This table is closed")
    await second.page.goto(link)
    await expect(second.page.get_by_role("alert")).to_contain_text("This link has been used")


async def test_moves_made_over_a_cut_connection_show_at_once_and_are_made_once(room):
    await room.deal(1)
    tab = await room.open()
    is_cut, got_through = True, asyncio.Event()

    async def lose_answers(route):
        answer = await route.fetch()
        got_through.set()
        await (route.abort() if is_cut else route.fulfill(response=answer))

    await tab.page.route("**/api/command", lose_answers)
    for move in (DRAW, *WIN[:2]):
        await tab.drag(move)
    await expect(tab.page.get_by_role("alert")).to_contain_text("No connection")
    await expect(tab.pile("FS")).to_have_accessible_name("Foundation: Ace of spades.")
    await got_through.wait()
    assert await room.line() == "D"

    is_cut = False
    await tab.settled()
    assert await room.line() == "D AS-F 9D-2"
    await expect(tab.page.get_by_role("alert")).to_have_count(0)
    await expect(tab.page.locator("#note")).to_be_empty()

    is_cut = True
    await tab.press("Hint")
    await expect(tab.page.get_by_role("alert")).to_contain_text("No connection")
    is_cut = False
    await expect(tab.page.locator("#note")).to_contain_text("Hint:")


async def test_a_move_that_autoplay_makes_first_is_not_made_again(room):
    await room.chat.prefer(autoplay=True)
    await room.chat.sit_at(position("1: AC | 2: AD | 3: 9S | 4: 8H | 5: KD | stock: KS"))
    tab = await room.open()
    await room.context.set_offline(True)
    for move in parse_line("D AC-F 8H-3"):
        await tab.drag(move)
    await room.context.set_offline(False)
    await tab.settled()
    line = (await room.line()).split()
    assert (line[0], line.count("AC-F"), "8H-3" in line) == ("D", 1, True)
    await expect(tab.page.locator("#note")).to_be_empty()


async def test_a_hint_a_new_deal_with_its_options_and_the_daily(room):
    await room.deal(1, theme="wine", four_colour=True)
    tab = await room.open()
    page = tab.page
    await expect(page.locator(".card").first).to_have_css("background-image", re.compile("wine-4"))
    await tab.press("Hint")
    await expect(page.locator(".hint-from")).to_be_visible()
    await tab.press("Odds and reasons")
    await expect(page.get_by_role("dialog")).to_contain_text("%")
    await page.keyboard.press("Escape")
    await tab.press("Play the hint")

    await choose_a_deal(tab)
    for choice in ("Draw 3", "Vegas", "3 passes", "Any deal"):
        await page.get_by_label(choice).check()
    await tab.press("New deal ($52)")
    await tab.press("Give it up and deal")
    await expect(page.locator("#score")).to_have_text("-$52")
    assert (await room.chat.record()).rules == Rules(3, 3, "vegas")

    await lay_out(room.app, days=1)
    await choose_a_deal(tab)
    await page.get_by_role("button", name="Play today's deal").press("Enter")
    await expect(page.locator("#facts")).to_contain_text("Daily")
    for label in ("More", "Resign", "Yes, resign"):
        await tab.press(label)
    await expect(page.get_by_role("dialog", name="Game over")).to_contain_text("Place 1 of 1")


async def test_a_level_can_be_practised_and_a_game_at_ones_own_shows_what_it_did(room):
    await room.deal(1)
    tab = await room.open()
    page, level = tab.page, tab.page.get_by_label("Practise a level")
    await choose_a_deal(tab)
    await level.select_option("7")
    await page.get_by_label("3 passes").check()
    await expect(level).to_be_disabled()
    await page.get_by_label("Unlimited").check()
    await page.get_by_label("Deal number").fill("1x")
    await tab.press("New deal")
    await expect(page.get_by_role("dialog")).to_contain_text("Deal numbers run from 1")
    await expect(page.get_by_label("Deal number")).to_have_value("1x")
    await page.get_by_label("Deal number").fill("")
    await level.select_option("7")
    await tab.press("New deal")
    await expect(page.locator("#facts")).to_contain_text("Level 7 deal")

    await choose_a_deal(tab)
    await expect(page.get_by_label("My level")).to_be_checked()
    await tab.press("New deal")
    await expect(page.locator("#facts")).to_contain_text("Level 1 ·")
    await win(room.app, room.who)
    await page.set_viewport_size({"width": 667, "height": 300})
    await page.reload()
    await expect(page.get_by_role("dialog", name="You won!")).to_contain_text("reached level 2")
    await expect(page.locator("#result-title")).to_be_in_viewport(ratio=1)


async def test_with_motion_auto_complete_is_played_out_and_the_cards_fly(room):
    await room.deal(5, draw=3)
    await make(room.app, room.who, DRAW_3_WINS[5][:-6])
    tab = await room.open(reduced_motion="no-preference")
    await tab.button("Auto-complete").click()
    await expect(tab.page.locator("#cascade")).to_be_visible()
    await expect_a_clean_win(room, tab)


async def test_the_pages_rules_agree_with_the_engines(room):
    """On every card and place, along random games under every set of rules."""
    cases, rng = [], random.Random(1)
    for number, rules in enumerate(RULE_SETS, 1):
        board = dealt(number, rules.draw, rules.passes)
        while len(cases) < 40 * number and (legal := board.legal_moves()):
            after = {str(move): all_seen(board.play(move)) for move in legal}
            cases.append((all_seen(board), after))
            board = board.play(rng.choice(legal))
    await room.deal(5)
    tab = await room.open()
    found = await tab.page.evaluate(EVERY_LEGAL_MOVE, json.dumps([before for before, _ in cases]))
    assert json.loads(found) == json.loads(json.dumps([after for _, after in cases]))


def all_seen(board):
    return position_json(Knowledge.of(board, seen=-1))


EVERY_LEGAL_MOVE = """async (positions) => {
    const { play, RANKS, SUITS } = await import("./page/rules.js");
    const cards = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
    const moves = ["D", ...cards.flatMap((card) => [..."1234567F"].map((to) => `${card}-${to}`))];
    const legal = (at) => moves.map((move) => [move, play(at, move)]).filter(([, after]) => after);
    return JSON.stringify(JSON.parse(positions).map((each) => Object.fromEntries(legal(each))));
}"""
