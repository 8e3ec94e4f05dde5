import re

from bot.chat.scheduled import publisher
from tests.bot.chat.club import buttons, labels
from tests.bot.table.site import Site

ADDRESS = "https://cards.example.org/klondike/"


async def test_without_a_table_there_is_no_button_and_the_command_says_so(ada):
    await ada.slash("new", deal=1)
    assert "In browser" not in labels(await ada.press("More"))
    reply = await ada.slash("table")
    assert "no browser table" in reply.content
    assert not buttons(reply)


async def test_the_link_is_private_and_is_only_for_the_boards_owner(club, ada, bo):
    club.app.table_url = ADDRESS
    await ada.slash("new", deal=1)
    board = await ada.press("More")
    results = [
        await ada.actor.click(board, label="In browser"),
        await ada.actor.slash(club.channel, "solitaire table"),
    ]
    links = set()
    for result in results:
        (button,) = buttons(result.response)
        assert result.ephemeral
        assert re.fullmatch(rf"{ADDRESS}#[\w-]{{43}}", button["url"])
        links.add(button["url"])
    assert len(links) == 2
    assert not [
        button for button in buttons(await bo.press("In browser", board)) if "url" in button
    ]


async def test_a_challenge_that_ends_on_the_table_reaches_its_card(club, ada, bo):
    await ada.slash("new", deal=1)
    await ada.slash("draw")
    await ada.slash("resign")
    card = await ada.slash("challenge")
    await bo.press("Play this deal", card)
    async with Site(club.app) as site:
        caller = site.caller()
        result = await bo.actor.slash(club.channel, "solitaire table")
        await caller.redeem(buttons(result.response)[0]["url"])
        await caller.do("resume")
        await caller.play("AS-F")
        assert (await caller.do("resign", confirmed=True))["result"]["place"] == "Place 2 of 2"
    assert "bo" not in card.content.split()
    await publisher.publish(club.env.bot, club.app)
    assert "bo" in card.content.split()
