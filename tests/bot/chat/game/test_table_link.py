import re

from tests.bot.chat.club import buttons, labels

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
