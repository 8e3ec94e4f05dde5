"""What keeps a player at the table in Chromium: settings, the result, the review, and mishaps."""

import re

from playwright.async_api import expect

from bot.domain import actions
from bot.domain.errors import StorageError
from bot.services.account import visitors
from bot.services.help import reviews
from bot.storage.faults import Fault
from bot.table import playing
from engine import Move
from engine.moves import DRAW
from tests.bot.dailies import lay_out, win_daily
from tests.bot.table.room import IN_CHROMIUM, PHONE
from tests.bot.world import BLUNDER, WIN, make, visitor
from tests.known import position

pytestmark = IN_CHROMIUM

TAP_AT_ONE_PLACE_AND_TIME = """(button) => {
    for (const type of ["pointerdown", "click"]) {
        const event = new PointerEvent(type, { bubbles: true, cancelable: true, detail: 1 });
        button.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 1000 }));
    }
}"""


async def grip(tab, card):
    return (await tab.ends_of(Move.parse(f"{card}-1")))[0]


async def test_settings_are_changed_on_the_page_and_one_tap_moves_only_what_is_obvious(room):
    await room.chat.prefer(autoplay=False)
    await room.chat.sit_at(position("1: 7H | 2: 8S | 3: 8C | 4: AD | 5: 9D | 6: QH | 7: KC"))
    tab = await room.open(**PHONE)
    page = tab.page
    for label in ("More", "Settings"):
        await tab.press(label)
    await page.get_by_label("One tap").check()
    await page.get_by_label("Colours", exact=False).first.select_option("wine")
    await page.get_by_label("Language").select_option("de")
    await tab.press("Schließen")
    await expect(page.locator(".card").first).to_have_css("background-image", re.compile("wine"))
    player = await visitors.find(room.app, room.who)
    assert (player.one_tap, player.theme, player.language) == (True, "wine", "de")

    # The Queen's second tap is on its place, from habit. The 7 has two, so it is only picked up.
    for card in ("AD", "QH", "QH", "7H"):
        await tab.touch(await grip(tab, card))
        await tab.settled()
    await expect(page.locator(".chosen")).to_be_visible()
    assert await room.line() == "AD-F QH-7"


async def test_a_double_tap_presses_nothing_that_its_first_half_uncovered(room):
    await room.deal(1)
    for _ in range(3):
        await make(room.app, room.who, (DRAW,))
    tab = await room.open(**PHONE)

    async def double_tap(name, then=None):
        """The second half is sent to `then`, as if that had appeared under the finger."""
        for each in (name, then or name):
            await tab.button(each).evaluate(TAP_AT_ONE_PLACE_AND_TIME)
        await tab.settled()

    await double_tap("Undo")
    assert await room.line() == "D"
    await tab.page.reload()
    await tab.press("More")
    await double_tap("Resign", then="Yes, resign")
    assert not (await room.chat.record()).outcome


async def test_a_draw_made_while_undo_waits_is_not_lost(room):
    await room.deal(1)
    tab = await room.open()
    await room.context.set_offline(True)
    await tab.page.keyboard.type("dudd")
    await room.context.set_offline(False)
    await tab.settled()
    assert await room.line() == "D D"


async def test_a_real_thumb_on_the_glass_does_not_stop_a_real_drag(room):
    await room.deal(1)
    tab = await room.open(**PHONE)
    start, end = await tab.ends_of(WIN[0])
    thumb = dict(zip("xy", await tab.centre("S"), strict=True), id=1)
    at_start, at_end = (dict(zip("xy", point, strict=True), id=2) for point in (start, end))
    for kind, points in (
        ("touchStart", [thumb]),
        ("touchStart", [thumb, at_start]),
        ("touchMove", [thumb, at_end]),
        ("touchEnd", [at_end]),
        ("touchEnd", []),
    ):
        await tab.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)
    await tab.settled()
    assert await room.line() == "AS-F"


async def test_the_seen_stock_is_explained_once_and_new_deals_in_one_press(room):
    await room.deal(1)
    tab = await room.open(is_first_visit=True)
    before, note = await room.chat.record(), tab.page.locator("#note")
    await tab.press("New")
    await expect(note).to_contain_text("New deal")
    assert (await room.chat.record()).id != before.id
    for _ in range(2):
        await tab.drag(DRAW)
        await expect(note).to_contain_text("The small cards are the stock")
    await tab.page.reload()
    await tab.settled()
    await tab.drag(DRAW)
    await tab.settled()
    await expect(note).to_be_empty()


async def test_moves_made_offline_outlive_a_reload_however_many_are_draws(room):
    await room.deal(1, draw=3)
    tab = await room.open()
    await tab.page.route("**/api/command", lambda route: route.abort())
    for move in (*[DRAW] * 10, WIN[0]):
        await tab.drag(move)
    banner = tab.page.get_by_role("alert")
    await expect(banner).to_contain_text("No connection")
    covered, score = await banner.bounding_box(), await tab.page.locator("#score").bounding_box()
    assert covered["x"] + covered["width"] < score["x"]
    await tab.page.goto("about:blank")
    await tab.page.unroute_all()
    await tab.open(room.site.url)
    assert await room.line() == "D " * 10 + "AS-F"

    await tab.page.route("**/api/command", lambda route: route.abort())
    await tab.drag(DRAW)
    await tab.page.goto("about:blank")
    await tab.page.unroute_all()
    await make(room.app, room.who, WIN[1:2])
    await tab.open(room.site.url)
    await expect(tab.page.locator("#note")).to_contain_text("were not made")


async def test_a_full_database_is_named_and_the_move_is_made_once_there_is_room(
    room, monkeypatch, caplog
):
    async def fail(*_):
        raise StorageError(Fault.FULL())

    await room.deal(1)
    tab = await room.open()
    caplog.set_level("CRITICAL", "bot.table.server")
    with monkeypatch.context() as broken:
        broken.setattr(playing, "carry_out", fail)
        await tab.drag(DRAW)
        await expect(tab.page.get_by_role("alert")).to_have_text(
            "The database is full. Trying again…"
        )
    await tab.settled()
    assert await room.line() == "D"


async def test_a_dead_link_says_whose_table_it_is_and_a_closed_one_makes_no_move(room):
    await room.deal(1)
    first = await room.open()
    second = await (await room.new_tab()).open(room.site.url + "#somebody-elses")
    whose = f"signed in as \u2068{room.who.nick}\u2069"
    await expect(second.page.get_by_role("dialog")).to_contain_text(whose)
    await second.press("Sign out")
    await expect(second.page.get_by_role("alert")).to_contain_text("You have signed out")
    await expect(first.page.get_by_role("alert")).to_contain_text("This table is closed")
    for tab in (first, second):
        await tab.page.keyboard.press("d")

    await room.open()
    await expect(first.pile("S")).to_be_visible()
    assert await room.line() == ""


async def test_a_daily_ends_with_its_leaders_and_the_text_to_share(room):
    await lay_out(room.app, days=1)
    await win_daily(room.app, visitor(900, name="<b>rival</b>"))
    await win_daily(room.app, room.who)
    await room.new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab = await room.tabs[0].open(await room.site.link(room.who))
    await expect(tab.page.locator("#facts")).to_contain_text("Level 1")
    await tab.press("More")
    await tab.press("Daily and other deals")
    await tab.page.get_by_role("button", name="Play today's deal").press("Enter")
    await expect(tab.page.locator("#leaders li")).to_contain_text(["<b>rival</b>", room.who.nick])
    await tab.button("Copy to share").click()
    await expect(tab.button("Copied")).to_be_visible()
    copied = await tab.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch("🃏 Daily Klondike .*🏆\nClean .*Place 2 of 2.*", copied, re.DOTALL)


async def test_a_better_move_is_found_by_dragging_and_then_practised(room):
    await room.deal(14, draw=3)
    await make(room.app, room.who, BLUNDER)
    tab = await room.open(**PHONE)
    await room.chat.do(actions.Resign())
    await tab.page.reload()
    await tab.press("Review")
    await expect(tab.page.get_by_role("dialog")).to_contain_text("Accuracy")
    await expect(tab.page.get_by_role("img", name=re.compile("hance"))).to_be_visible()
    async with tab.page.expect_response("**/api/command") as asked:
        await tab.press("Step through")
    lesson, lines = (await (await asked.value).json())["lesson"], tab.page.locator("#lesson-lines")
    await expect(lines).to_contain_text("Find a better move")
    review = await reviews.review(room.app, room.who, None)
    better = map(str, review.moment_near(lesson["after"]).better)

    for moves, said in ((lesson["mistake"], "that you played"), (better, "You found it")):
        for move in map(Move.parse, moves):
            await tab.page.evaluate("new Promise(requestAnimationFrame)")
            await tab.drag(move)
            if move.card:
                break
        await expect(lines).to_contain_text(said)
    await tab.page.get_by_role("button", name="Try from here").press("Enter")
    await expect(tab.page.locator("#facts")).to_contain_text("Practice")
    await expect(tab.button("Undo")).to_be_visible()
