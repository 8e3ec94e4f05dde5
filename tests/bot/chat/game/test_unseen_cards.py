"""Two games that differ only in unseen cards must look the same, whatever the player tries."""

import random
from dataclasses import replace

import pytest

from bot.chat.game import starting
from bot.chat.game.typing_moves import suggest_moves
from bot.chat.request import Request
from bot.chat.transport.pictures import look_of
from bot.domain import actions
from bot.services.account import visitors
from bot.storage import games
from engine.cards import DECK
from renderer.requests import draw, in_words
from tests.bot.chat.guest import Guest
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
    for step in range(50):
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
