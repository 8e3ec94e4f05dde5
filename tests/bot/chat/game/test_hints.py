import asyncio
import random
import re
import threading
from dataclasses import replace

import pytest

from bot.chat.screen import Style
from bot.chat.social import daily
from bot.chat.transport.pictures import without_picture
from bot.domain import actions
from bot.domain.records import Player
from bot.runtime import solving
from bot.runtime.searching import Searcher
from bot.runtime.workers import Workers
from bot.services.help import hints
from bot.storage import games
from engine import Rules
from engine.cards import DECK
from engine.game import Game
from engine.moves import DRAW, parse_line
from engine.notation.english import describe
from engine.play.advice import Advice, Forecast, Option
from engine.solver import solve
from tests.bot.chat.guest import Guest
from tests.bot.world import WIN, make, quick_searcher, quick_solver, spoiled
from tests.known import dealt, position

REASON = hints.HintNote.WINS()
"""Any message will do for a reason."""


@pytest.fixture
def ada(app):
    return Guest(app)


@pytest.fixture
async def full_pool(app):
    lane = app.solver.lanes[solving.Lane.HINTS] = Workers("hints", threads=1, depth=1)
    release = threading.Event()
    holding = asyncio.create_task(lane.run(2, release.wait))
    await asyncio.sleep(0)
    yield
    release.set()
    await holding


def green(guest):
    return [label for label, button in guest.buttons.items() if button.style is Style.GREEN]


def to_win(odds):
    return Forecast(odds, odds)


def coach_says(monkeypatch, *lines):
    """Have the coach rank `lines` at 60%, 50% and so on."""
    options = [
        Option(tuple(line), to_win(0.6 - rank / 10), REASON) for rank, line in enumerate(lines)
    ]
    advice = Advice(to_win(0.6), tuple(options), options[0].moves)
    monkeypatch.setattr(Searcher, "advise", lambda *_, **__: advice)


async def follow_hints(guest):
    """Press Hint and the green button for as long as there is one, checking each screen."""
    positions = set()
    while not (record := await guest.record()).outcome:
        game = record.game
        key = (game.board.up, game.board.stock, game.board.waste, min(game.idle_taps(), 5))
        assert key not in positions
        positions.add(key)
        screen = await guest.press("Hint")
        if "Get help" in guest.buttons:
            screen = await guest.press("Get help")
        named = re.findall(r"\w+[♣♦♥♠]", " ".join([guest.text, *guest.buttons]))
        assert set(named) <= {card.label for card in DECK if game.seen >> card & 1}
        assert all(len(b.label) <= 80 and len(b.route.id) <= 100 for b in guest.buttons.values())
        assert without_picture(screen, Player(1, "ada")).text.count("\n") > screen.text.count("\n")
        if green(guest) in ([], ["Rewind"]):
            break
        (marked,) = green(guest)
        await guest.press(marked)
    return await guest.record()


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (Rules(1), {"text_board": True}),
        (Rules(3), {"autoplay": False}),
        (Rules(3, 3, "vegas"), {"pile_buttons": True}),
        (Rules(1, 1), {"auto_turn": False}),
    ],
    ids=str,
)
async def test_pressing_only_hint_and_the_green_button_wins(ada, rules, settings):
    await ada.prefer(**settings)
    await ada.new(rules=rules, difficulty="hard")
    assert (await follow_hints(ada)).won
    assert "Helped" in ada.text


@pytest.mark.parametrize("hints_look", [True, False])
async def test_a_coach_that_only_ever_draws_cannot_make_hints_circle(
    app, ada, hints_look, monkeypatch
):
    await ada.prefer(hints_look=hints_look)
    columns = "1: 9H TH / KS | 2: JH 9S / QH | stock: KH QS JS TS | home: KC KD 8H 8S | pass: 2"
    await ada.sit_at(position(columns))

    def only_draws(_searcher, known, *_, **__):
        draw = Advice(to_win(0.6), (Option((DRAW,), to_win(0.6), REASON),), (DRAW,))
        return draw if known.imagined().can_draw else Advice(to_win(0))

    monkeypatch.setattr(Searcher, "advise", only_draws)
    assert (await follow_hints(ada)).won


async def test_a_hint_ranks_the_options_with_their_odds_and_reasons(app, ada, monkeypatch):
    await ada.new(1)
    coach_says(monkeypatch, WIN[:1], [DRAW])
    await ada.press("Hint")
    best = describe(dealt(1), WIN[0])
    assert f"Hint: {best}. It leads to a win." in ada.text
    assert f"**60%** · {best}\n-# {REASON}\n**50%** · Draw\n-# {REASON}" in ada.text
    assert green(ada) == [best]


async def test_where_the_coachs_choice_loses_the_hint_says_that_it_looked(app, ada, monkeypatch):
    number, before, good, bad = spoiled()
    await ada.prefer(autoplay=False)
    await ada.new(number, rules=Rules(3))
    await make(app, ada.visitor, good)
    coach_says(monkeypatch, [bad])
    await ada.do(actions.Hint())
    assert "I looked at the hidden cards" in ada.text
    assert f"“{describe(before, bad)}” would be right, but in this deal that loses" in ada.text
    await ada.press(*green(ada))
    assert solve((await ada.record()).board, seconds=600).moves


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 1)], ids=str)
async def test_a_hint_that_may_not_look_is_the_same_whatever_is_unseen(app, ada, rules):
    await ada.prefer(hints_look=False)
    await ada.new(6, rules=rules)
    player, dice = Player(1, "ada", hints_look=False), random.Random(1)
    for _ in range(8):
        record = await ada.record()
        known = record.game.knowledge()
        other = known.imagined(dice.sample(known.unseen(), len(known.unseen())))
        twin = replace(record, game=replace(record.game, board=other), plan=WIN)
        first, second = (hints.coached(quick_searcher(), player, r, 9) for r in (record, twin))
        assert first == second
        assert hints.without_the_coach(player, record) == hints.without_the_coach(player, twin)
        await ada.press("Hint")
        assert "cannot be won" not in ada.text
        assert "leads to a win" not in ada.text
        if green(ada):
            await ada.press(*green(ada))


async def test_a_hinted_menu_move_becomes_the_green_button_and_a_fallback_says_so(app, ada):
    app.solver = quick_solver()
    blocked = "1: 4S | 2: 4H AC AS AD 3D / 2C | 3: QC QD QH QS 8D 8H / 9C | home: 3H"
    await ada.sit_at(position(f"{blocked} | 4: KC | 5: KD | 6: KH | 7: KS | pass: 2"))
    await ada.press("Hint")
    assert green(ada) == ["3♥ → 4♠"]
    assert "only a rule of thumb, and it may not win" in ada.text


async def test_in_the_daily_hints_follow_its_line_while_the_solver_starts(app, ada):
    await ada.command(daily.command, None)
    app.solver = quick_solver()
    record = await follow_hints(ada)
    assert record.won
    assert record.game.moves <= record.par + 5


async def test_a_hint_waits_for_a_solver_that_is_loading(app, ada, monkeypatch):
    await ada.new(1)
    app.solver, loaded = quick_solver(), threading.Event()
    monkeypatch.setattr(solving, "_warm_up", loaded.wait)
    app.solver.start()
    hint = asyncio.create_task(ada.press("Hint"))
    await Guest(app, 2).new(1)  # Longer than a hint takes without the solver.
    loaded.set()
    await hint
    assert "leads to a win" in ada.text


async def test_with_the_pool_full_only_an_answer_makes_a_game_helped(ada, full_pool):
    await ada.new(1)
    await ada.do(actions.Check())
    assert "could not tell" in ada.text
    assert not (await ada.record()).helped
    await ada.press("Hint")
    assert "rule of thumb" in ada.text
    assert (await ada.record()).helped


async def test_a_double_press_gets_no_fallback(app, ada):
    await ada.new(1)
    screens = await asyncio.gather(ada.do(actions.Hint()), Guest(app).do(actions.Hint()))
    for screen in screens:
        assert "It leads to a win" in screen.text
        assert "not free" not in screen.text


async def test_pointing_at_auto_complete_is_no_help(app, ada):
    await ada.new(1)
    await make(app, ada.visitor, WIN[:-3])
    await ada.do(actions.Hint())
    assert green(ada) == ["Auto-complete"]
    assert not (await ada.record()).helped


@pytest.mark.parametrize("draws", [4994, 4920])
@pytest.mark.parametrize("action", [actions.Hint(), actions.Check()], ids=repr)
async def test_no_win_is_promised_past_the_cap(app, ada, draws, action):
    await ada.new(1)
    record = replace(await ada.record(), game=Game(dealt(1)).play([DRAW] * draws))
    async with app.db.write() as connection:
        await games.save(connection, record)
    await ada.do(action)
    assert f"I can find no win in the {5000 - draws} that are left" in ada.text
    assert not green(ada)


async def test_in_a_lost_position_hint_offers_rewind_which_names_the_move(app, ada):
    number, before, good, bad = spoiled()
    await ada.new(number, rules=Rules(3))
    await make(app, ada.visitor, good)
    await ada.do(actions.Check())
    assert "you can still win" in ada.text
    await make(app, ada.visitor, [bad])
    await make(app, ada.visitor, parse_line("D"))
    await ada.do(actions.Hint())
    assert "This position cannot be won" in ada.text
    assert green(ada) == ["Rewind"]
    await ada.press("Rewind")
    assert f"move {len(good) + 1}, {describe(before, bad)}, which lost" in ada.text
    assert (await ada.record()).board == before


async def test_a_deal_that_could_never_be_won_says_so_and_offers_no_way_back(ada):
    await ada.new(6, rules=Rules(3))
    await ada.press("Draw")
    await ada.press("Hint")
    assert "This deal cannot be won" in ada.text
    assert "Rewind" not in ada.buttons
    await ada.do(actions.Rewind())
    assert "could never be won" in ada.text
