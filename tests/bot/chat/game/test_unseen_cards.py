"""Two games that differ only in unseen cards must look the same, whatever the player tries."""

import random
from dataclasses import replace

import pytest

from bot.chat.game import starting
from bot.chat.game.typing_moves import suggest_moves
from bot.chat.request import Request
from bot.chat.together import channel_deals, race_card, racing
from bot.chat.transport.pictures import look_of
from bot.domain import actions
from bot.services.account import visitors
from bot.services.together import race_cards
from bot.storage import games, schema
from engine.cards import DECK
from renderer.requests import draw, in_words
from tests.bot.chat.guest import Guest, buttons_of
from tests.bot.world import Clock, open_app
from tests.known import RULE_SETS

LOOKS_AT_CARDS = ("Can I still win?", "Rewind", "Review")
"""These ask for the solver's verdict. So does Hint, unless the player has said otherwise."""
LEAVES_THE_GAME = ("New deal", "Change rules", "Settings", "Help", "Resign", "Auto-complete")


async def reshuffle(guest, like, rng):
    """Give `guest` the game that `like` has, with its unseen cards in another order."""
    record = await like.record()
    known = record.game.knowledge()
    board = known.imagined(rng.sample(known.unseen(), len(known.unseen())))
    for player, game in ((like, record.game), (guest, replace(record.game, board=board))):
        old = await player.record()
        async with player.app.db.transaction() as connection:
            await games.discard(connection, old)
            await games.add(connection, replace(record, game=game))
        await player.command(starting.current_or_new)


def something_typed(rng):
    def word():
        return rng.choice([rng.choice(DECK).code, str(rng.randint(1, 7)), "w", "home"])

    steps = [rng.choice(["d", word(), f"{word()} {word()}"]) for _ in range(rng.randint(1, 3))]
    return ", ".join(steps)


async def all_that_shows(guest, *, with_picture):
    screen, look = guest.screen, look_of(await visitors.find(guest.app, guest.visitor))
    shown = [screen, guest.alt, await suggest_moves(Request(guest.app, guest.visitor), "")]
    if screen.picture:
        shown += [in_words(screen.picture, look), with_picture and draw(screen.picture, look)]
    return shown


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
async def test_every_picture_text_label_and_refusal_is_the_same_until_a_card_is_shown(
    tmp_path, rules
):
    rng = random.Random(str(rules))
    apps = [await open_app(f"sqlite:///{tmp_path}/{name}.db", Clock()) for name in "ab"]
    one, other = guests = [Guest(app) for app in apps]
    for guest in guests:
        guest.app.clock = lambda: 1e9
        await guest.prefer(hints_look=False, pile_buttons=rules.passes == 3, tips_due=0)
        await guest.new(rules=rules, winnable=False)
    await reshuffle(other, one, rng)
    compared = 0
    for step in range(35):
        before = (await one.record()).game.seen
        labels = [x for x in one.buttons if not x.startswith(LOOKS_AT_CARDS + LEAVES_THE_GAME)]
        labels += [label for label in labels if "→" in label] * 2
        if labels and rng.random() < 0.75:
            label = rng.choice(labels)
            for guest in guests:
                await guest.press(label)
        else:
            action = actions.Typed(something_typed(rng)) if step % 8 else actions.Complete()
            for guest in guests:
                await guest.do(action)
        if (await one.record()).outcome:
            break
        showed = [(await guest.record()).game.seen != before for guest in guests]
        assert showed[0] == showed[1], (one.text, other.text)
        if not showed[0]:
            compared += 1
            first, second = [await all_that_shows(g, with_picture=step % 5 == 0) for g in guests]
            assert first == second
        await reshuffle(other, one, rng)
    assert compared > 12
    for app in apps:
        await app.close()


async def in_a_channel(app):
    guest = Guest(app)
    await guest.command(channel_deals.command, 3)
    return guest


async def in_a_race(app):
    guest, rival = Guest(app), Guest(app, 2)
    card = await guest.command(racing.command, 3, None)
    await rival.press("Join", card)
    app.clock = lambda: 1e9 + 50
    await guest.press("My board", card.aside)
    return guest


@pytest.mark.parametrize("begin", [in_a_channel, in_a_race])
async def test_a_game_with_others_shows_the_same_until_a_card_is_shown(tmp_path, begin):
    rng, compared = random.Random(1), 0
    apps = [await open_app(f"sqlite:///{tmp_path}/{name}.db", Clock()) for name in "ab"]
    for app in apps:
        app.clock = lambda: 1e9
    guests = [await begin(app) for app in apps]
    board = guests[0].screen
    game_id = board.rows[0][0].route.game

    async def stored(app):
        async with app.db.read() as connection:
            return await games.get(connection, game_id)

    async def shown(guest):
        screen = guest.screen
        race = record.race_id and race_card.screen(await race_cards.read(guest.app, record.race_id))
        return screen, guest.alt, race

    for _ in range(60):
        record = await stored(apps[0])
        known = record.game.knowledge()
        other = known.imagined(rng.sample(known.unseen(), len(known.unseen())))
        async with apps[1].db.write() as connection:
            twin = replace(record, game=replace(record.game, board=other))
            await connection.execute(schema.games.update(), games.to_row(twin))
        labels = [label for label in buttons_of(board) if label not in ("More", "Auto-complete")]
        label, typed = rng.choice(labels), actions.Typed(something_typed(rng))
        is_typed = record.race_id and rng.random() < 0.4
        for guest in guests:
            await (guest.do(typed) if is_typed else guest.press(label, board))
        board = guests[0].screen if guests[0].screen.picture else board
        showed = [(await stored(app)).game.seen != record.game.seen for app in apps]
        assert showed[0] == showed[1]
        if not showed[0]:
            compared += 1
            assert await shown(guests[0]) == await shown(guests[1])
    assert compared > 12
    for app in apps:
        await app.close()
