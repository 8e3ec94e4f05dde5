import re

import pytest

from bot.chat.client import Client
from bot.services.limits import RateLimit
from engine import Move
from engine.moves import COLUMNS, DRAW, HOME, WASTE, format_line, parse_line
from engine.notation.english import describe
from tests.bot.chat.club import buttons, components, green, labels, menu_of, read
from tests.bot.world import WIN, set_position
from tests.known import WINS, position


async def by_move_buttons(player, board, move):
    if move == DRAW:
        return await player.press(labels(player.board)[0])
    label = describe(board, move)
    if label in labels(player.board):
        return await player.press(label)
    if label not in [read(option["label"]) for option in menu_of(player.board)["options"]]:
        await player.press("More")
    return await player.choose(label)


async def by_pile_buttons(player, board, move):
    if move == DRAW:
        return await player.press(labels(player.board)[0])
    names = {WASTE: "Waste", HOME: move.card.suit.symbol} | {n: str(n + 1) for n in COLUMNS}
    source = names[board.pile_of(move.card)]
    await player.press(source)
    return await player.press(source if move.to == HOME else names[move.to])


async def by_typing(player, board, move):
    return await player.slash("move", moves=describe(board, move))


STYLES = [by_move_buttons, by_pile_buttons, by_typing]


async def sit_down(player, style, **options):
    await player.switch(
        "Autoplay: on", "Auto-turn: on", *["Pile buttons: off"] * (style is by_pile_buttons)
    )
    await player.slash("new", **options)
    return await player.record()


@pytest.mark.parametrize("style", STYLES)
async def test_a_whole_game_is_won_in_each_style(ada, style):
    win = WINS[-1]
    board = (await sit_down(ada, style, deal=int(win["deal"]), draw=3)).board
    for move in parse_line(win["moves"]):
        assert len(ada.board.components) == (4 if style is by_pile_buttons else 3)
        assert [b["label"] for b in buttons(ada.board)[1:5]] == [
            "Next playable",
            "Undo",
            "Hint",
            "More",
        ]
        message = await style(ada, board, move)
        board = board.play(move)
        assert len(message.attachments) == 1
    points = int(win["points"])
    assert f"**You won!** Points {points} + time bonus 23,333 = **total {points + 23333:,}**" in (
        message.content
    )


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "text",
    [
        "1: 9S 8H 7C | 2: 9C | 3: 2C / KD | 4: 4S | 5: 8D | waste: AS | home: 3H 3D",
        "waste: QS JS KS | home: KC KD KH TS",
    ],
    ids=["splits and cards down", "more moves than a menu holds"],
)
async def test_every_legal_move_can_be_made_in_each_style(club, ada, style, text):
    await sit_down(ada, style, deal=1)
    board = position(text)
    await set_position(club.app, await ada.record(), board)
    await ada.slash("play")
    for move in board.legal_moves():
        await style(ada, board, move)
        assert (await ada.record()).board == board.play(move)
        await ada.press("Undo")


async def test_a_press_edits_the_board_in_place_with_one_call(club, ada):
    first = await ada.slash("new", deal=1)
    before = len(club.env.http_requests)
    message = await ada.press("9♦ → 10♣")
    assert len(club.env.http_requests) == before + 1
    assert message.id == first.id
    assert "Score 20 · Moves 2 · 0:00" in message.content
    assert "9♦ → 10♣. A♠ went home." in read(message.content)


async def test_an_illegal_or_unreadable_move_is_refused_in_private_and_changes_nothing(ada):
    await ada.slash("new", deal=1)
    before = await ada.record()
    for moves, reason in [
        ("as f, 9d 5", "Step 2: 9♦ needs a black 10"),
        ("<@1>**x**", "I cannot read “\\<@\u200b1\\>\\*\\*x\\*\\*”"),
    ]:
        reply = await ada.slash("move", moves=moves)
        assert reply.ephemeral
        assert reason in reply.content
    assert await ada.record() == before


async def test_an_illegal_pile_move_names_the_rule_and_a_selection_can_be_dropped(ada):
    await sit_down(ada, by_pile_buttons, deal=1)
    board = ada.board
    plain = await board.attachments[0].read()
    assert await (await ada.press("2")).attachments[0].read() != plain
    refusal = await ada.press("5")
    assert (refusal.id, refusal.ephemeral) == (board.id, False)
    assert "10♣ needs a red Jack" in read(refusal.content)
    await ada.press("2")
    assert "10♣ cannot go home yet" in read((await ada.press("2")).content)
    assert (await ada.record()).revision == 0


async def test_someone_elses_press_is_answered_in_private_with_a_game_of_their_own(ada, bo):
    await ada.slash("play")
    before = await ada.record()
    reply = await bo.press("Draw", ada.board)
    assert reply.ephemeral
    assert "someone else's game" in reply.content
    await bo.press("Play my own game", reply)
    assert (await bo.record()).id != before.id
    assert await ada.record() == before


async def test_a_press_on_an_old_board_changes_nothing_and_shows_the_present_one(ada):
    old = await ada.slash("new", deal=1)
    await ada.slash("draw")
    before = await ada.record()
    shown = await ada.press("Draw", old)
    assert "out of date" in shown.content
    assert f"Moves {before.game.moves}" in shown.content
    assert await ada.record() == before


@pytest.mark.parametrize("private", [False, True])
async def test_a_button_works_sixteen_minutes_later_and_in_a_new_client(club, ada, clock, private):
    assert (await ada.slash("new", deal=1, private=private)).ephemeral == private
    await club.env.advance_time(16 * 60)
    clock.now += 16 * 60
    await club.env.restart_bot(Client(club.app, shard_count=1))
    assert "Moves 2 · 2:00" in (await ada.press("Draw")).content


async def test_many_edits_leave_one_attachment_each_time(ada):
    await ada.slash("new", deal=1)
    await ada.press("Draw")
    counts = {len((await ada.press(label)).attachments) for label in ["Undo", "Redo"] * 10}
    assert counts == {1}


async def test_dealing_over_a_played_game_asks_first_and_counts_a_loss(ada):
    await ada.slash("new", deal=1)
    await ada.slash("new", deal=2)
    await ada.press("Draw")
    await ada.slash("restart")
    question = await ada.slash("new", draw=3, scoring="vegas", passes=3, difficulty="easy")
    assert question.ephemeral
    await ada.press("Keep playing", question)
    assert (await ada.record()).number == 2
    dealt = await ada.press("Give it up and deal", question)
    assert not dealt.ephemeral
    assert "Vegas, draw 3, 3 passes · Winnable · Easy" in dealt.content
    assert "Played 1 · Won 0" in (await ada.slash("stats")).content


async def test_play_deals_with_the_last_options_and_shows_the_number_only_at_the_end(ada):
    await ada.slash("new", draw=3, scoring="vegas", private=True)
    number = str((await ada.record()).number)
    assert number not in ada.board.content + str(components(ada.board))
    ended = await ada.slash("resign")
    assert f"Deal {number}" in ended.content
    assert "bankroll is -$52" in ended.content
    assert "Vegas, draw 3" in (await ada.slash("play")).content


async def test_the_resign_button_asks_first(ada):
    await ada.slash("new", deal=1)
    await ada.press("More")
    await ada.press("Resign")
    assert (await ada.record()).outcome is None
    assert "Game over" in (await ada.press("Yes, resign")).content
    assert "Your game is over" in (await ada.slash("undo")).content


async def test_the_draw_button_shows_what_a_recycle_costs_and_a_spent_stock(club, ada):
    await ada.slash("new", deal=1, passes=3)
    text = "1: JS / KS | waste: QS KC | home: QC KD KH TS | points: 300 | pass: "
    await set_position(club.app, await ada.record(), position(text + "2", passes=3))
    assert labels(await ada.slash("play"))[:2] == ["Recycle (-100, 1 pass)", "Hint"]
    await set_position(club.app, await ada.record(), position(text + "3", passes=3))
    assert labels(await ada.slash("play"))[0] == "Hint"
    assert "The stock is spent" in (await ada.slash("draw")).content


async def test_a_stuck_game_says_so_and_offers_ways_out(club, ada):
    await ada.slash("new", deal=1)
    stuck = "1: AC AD AH AS QC QD / 5C | 2: QH QS 4D 4H 8D 8H / 5S | 3: 9C"
    board = position(f"{stuck} | 4: KC | 5: KD | 6: KH | 7: KS")
    await set_position(club.app, await ada.record(), board)
    assert "Stuck" not in (await ada.slash("draw")).content, "the stock is yet to be seen"
    message = await ada.press("Next playable")
    assert "**Stuck:**" in message.content
    assert {"Undo", "Rewind", "Review", "Restart", "New deal"} <= set(labels(message))
    assert "Draw" not in green(await ada.press("Hint"))


async def test_auto_complete_appears_only_when_it_wins_and_then_animates(club, ada):
    await sit_down(ada, by_typing, deal=1)
    assert "21 cards are still face down" in (await ada.slash("autocomplete")).content
    await ada.slash("move", moves=format_line(WIN[:-15]))
    before = len(club.env.http_requests)
    won = await ada.press("Auto-complete")
    assert "You won" in won.content
    assert [a.filename for a in won.attachments] == ["finish.gif"]
    assert [r.method for r in club.env.http_requests[before:]] == ["POST", "PATCH"]


async def test_auto_complete_is_not_offered_when_the_waste_cannot_be_cleared(club, ada):
    await ada.slash("new", deal=1, draw=3, passes=1)
    runs = "1: KC QD JC TD 9C 8D 7C | 2: KD QC JD TC 9D 8C 7D | 3: KH QS JH TS 9H 8S 7H"
    runs += " | 4: KS QH JS TH 9S 8H 7S | stock: AC AD 2S | waste: AH AS"
    board = position(f"{runs} 2C 2D 2H 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 6S", 3, 1)
    await set_position(club.app, await ada.record(), board)
    assert "Auto-complete" not in labels(await ada.slash("draw"))
    assert "cannot find a way" in (await ada.slash("autocomplete")).content


async def test_the_cap_on_actions_is_explained(ada):
    await sit_down(ada, by_typing, deal=1)
    for _ in range(10):
        await ada.slash("move", moves="d500")
    assert "capped at 5,000 actions" in (await ada.press("Draw")).content


async def test_legal_moves_are_suggested_while_typing(ada):
    assert await ada.suggestions("move", "moves", "") == {}
    await ada.slash("new", deal=1)
    everything = await ada.suggestions("move", "moves", "")
    assert set(map(Move.parse, everything.values())) == set(
        (await ada.record()).board.legal_moves()
    )
    assert await ada.suggestions("move", "moves", "9d") == {"9d": "9d", "9♦ → 10♣": "9D-2"}


async def test_black_suits_are_sent_as_type_and_such_a_label_can_be_pasted_as_a_move(ada):
    sent = [button["label"] for button in buttons(await ada.slash("new", deal=1))]
    assert "9♦ → 10♣\ufe0e" in sent
    message = await ada.slash("move", moves="9♦ → 10♣\ufe0e")
    assert "9♦ → 10♣\ufe0e. A♠\ufe0e went home." in message.content


async def test_pile_buttons_are_mirrored_with_the_left_handed_picture(ada):
    await ada.switch("Pile buttons: off", "Left-handed: off")
    top = (await ada.slash("new", deal=1)).components[1]["components"]
    assert [read(button["label"]) for button in top] == ["♦", "♣", "♥", "♠", "Waste"]


async def test_a_game_is_played_in_a_dm(club):
    player = club.in_dm("cy")
    await player.slash("play")
    assert "Drew" in (await player.slash("draw")).content


async def test_the_text_board_names_cards_in_words_and_can_be_played_to_a_win(ada):
    await ada.switch("Text board: off")
    message = await ada.slash("new", deal=1)
    while "You won" not in message.content:
        assert not message.attachments
        menu = [option["label"] for option in menu_of(message)["options"]]
        assert not re.search("[♣♦♥♠→]", " ".join([message.content, *labels(message), *menu]))
        (marked,) = green(await ada.press("Hint"))
        message = await ada.press(marked)


async def test_settings_change_the_preview_and_the_board(ada):
    first = await (await ada.slash("new", deal=1)).attachments[0].read()
    panel = await ada.slash("settings")
    previews = {await panel.attachments[0].read()}
    for change in (ada.choose("High contrast", panel), ada.press("Four colours: off", panel)):
        previews.add(await (await change).attachments[0].read())
    previews.add(await (await ada.press("Left-handed: off", panel)).attachments[0].read())
    assert len(previews) == 4
    assert await (await ada.slash("play")).attachments[0].read() != first


async def test_every_help_page_opens(ada):
    page = await ada.slash("help")
    for topic in ("Rules", "Scoring", "Typing", "Strategy"):
        assert (await ada.press(topic, page)).content.startswith(
            f"**{topic[:4]}".replace("Scor", "Stan")
        )


async def test_a_flood_is_refused_in_private_and_others_play_on(club, ada, bo, clock):
    await ada.slash("new", deal=1)
    club.app.limit = RateLimit(2, clock)
    replies = [await ada.slash("draw") for _ in range(9)]
    assert [reply.ephemeral for reply in replies] == [False] * 7 + [True] * 2
    assert "limit on actions is 2 a second" in replies[-1].content
    assert not (await bo.slash("play")).ephemeral
    clock.now += 1
    assert not (await ada.slash("draw")).ephemeral


async def test_the_commands_fit_discords_limits_and_need_no_privileged_intent(club):
    def check(part):
        assert len(part["name"]) <= 32
        assert 0 < len(part["description"]) <= 100
        assert len(part.get("options", ())) <= 25
        for option in part.get("options", ()):
            check(option)

    client = club.env.bot
    player, admin = (command.to_dict(client.tree) for command in client.tree.get_commands())
    check(player)
    check(admin)
    assert (player["integration_types"], player["contexts"]) == ([0, 1], [0, 1, 2])
    assert [name for name, on in client.intents if on] == ["guilds"]
