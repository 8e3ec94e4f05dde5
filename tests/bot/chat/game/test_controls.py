from dataclasses import replace

import pytest

from bot.chat.game.routes import ExactTap
from bot.chat.social import daily
from bot.chat.version_1 import ExactTapPile
from bot.domain import actions
from bot.domain.records import Tip
from engine import Rules
from engine.knowledge import Knowledge
from engine.moves import format_line, parse_line
from engine.play.offers import offers
from tests.bot.chat.guest import Guest
from tests.bot.world import WIN, make, set_position
from tests.known import position
from tests.sensible import Sensible

QUIET = "1: 8S | 2: 8C | 3: 5D | 4: 5H | 5: KC | 6: KD | 7: KH"
TURNING = position(f"{QUIET} | waste: 7H | stock: 2C TD 4C")
DEAD_END = replace(position(f"{QUIET} | waste: 2C TD"), stock=())


@pytest.fixture
def ada(app):
    return Guest(app)


async def last_tap(guest):
    return format_line((await guest.record()).game.last_tap)


@pytest.mark.parametrize("pile_buttons", [False, True])
async def test_the_stock_turns_after_a_button_unless_the_player_has_that_off(ada, pile_buttons):
    for auto_turn, tap in ((True, "7H-1 D D D"), (False, "7H-1")):
        await ada.prefer(pile_buttons=pile_buttons, auto_turn=auto_turn)
        await ada.sit_at(TURNING)
        for label in ("Waste", "1") if pile_buttons else ("7♥ → 8♠",):
            await ada.press(label)
        assert await last_tap(ada) == tap


async def test_draw_typed_moves_and_the_first_releases_buttons_stay_exact(ada):
    await ada.sit_at(TURNING)
    for route in (ExactTap, ExactTapPile):
        game = await ada.record()
        what = parse_line("7H-1") if route is ExactTap else "W1"
        await ada.follow(route(game.id, game.revision, what).id)
        assert await last_tap(ada) == "7H-1"
        await ada.press("Undo")
    await ada.do(actions.Typed("7h 8s"))
    assert await last_tap(ada) == "7H-1"
    await ada.press("Draw")
    assert await last_tap(ada) == "D"


async def test_a_seen_stock_card_is_one_tap_that_shows_its_cost(ada):
    await ada.sit_at(replace(position(f"{QUIET} | waste: 2C 7H TD | points: 300"), stock=()))
    await ada.prefer(auto_turn=False)
    await ada.press("Stock: 7♥ → 8♠ (-100)")
    assert await last_tap(ada) == "D D D 7H-1"
    assert "Score 205" in ada.text


async def test_a_daily_leads_with_moves_and_prices_its_buttons_and_hints_in_them(ada):
    await ada.command(daily.command, None)
    board = position("1: 8S | 2: 2H | 3: 5D | 4: 5H | 5: KC | 6: KD | 7: KH | waste: 2D 7H TD")
    await set_position(ada.app, await ada.record(), replace(board, stock=(), points=300))
    await ada.prefer(auto_turn=False, hints_look=False)
    await ada.do(actions.Show())
    assert "**Moves 0 · Score 300 · " in ada.text
    assert "Recycle (1 move)" in ada.buttons
    await ada.do(actions.Hint(confirmed=True))
    assert "Hint: Stock: 7♥ → 8♠ (4 moves)." in ada.text
    assert "(-100)" not in ada.text
    await ada.press("Stock: 7♥ → 8♠ (4 moves)")
    assert "**Moves 4 · " in ada.text


async def test_a_chain_is_cut_where_its_label_would_outgrow_a_phone(ada):
    text = "1: QS | 2: 2H | 3: 5D | 4: 5H | 5: 3D | 6: 3H | 7: 7H | stock: JH 2D TC 7D 9D | pass: 2"
    board = position(text)
    await ada.sit_at(replace(board, stock=board.stock[:5]))
    assert "Stock: J♥ → Q♠, Stock: 10♣ → J♥" in ada.buttons
    assert "D JH-1 D D TC-1 D D 9D-1" in map(format_line, offers(Knowledge.of(board)).featured)


async def test_bringing_a_card_down_shows_its_dollars_and_leaves_vegas_unstuck(ada):
    text = "1: 2H | 2: 8C | 3: 5D | 4: 5H | 5: KC | 6: KD | 7: KH | waste: AC | stock: TD"
    board = position(text, passes=1, scoring="vegas")
    await ada.sit_at(replace(board, stock=board.stock[:1]))
    await ada.do(actions.Typed("ac home"))
    await ada.choose("A♣ → 2♥ (-$5)")
    await ada.do(actions.Typed("d"))
    assert "Stuck" not in ada.text
    assert "Stuck" in (await ada.press("A♣ → home")).text


async def test_being_stuck_on_a_deal_that_cannot_be_won_promises_no_win(ada):
    await ada.prefer(autoplay=False)
    await ada.new(6, rules=Rules(3, 3))
    line = parse_line(
        "D QC-4 D AC-F 7C-5 D AD-F D D AS-F D JH-4 TS-4 AH-F 2H-F KC-1 6D-5 5C-5 D D D D 2S-F 3S-F "
        "KD-2 D 6C-7 D 4H-5 D D 5S-4 D D D D D D QH-1 D JC-1 9D-2"
    )
    await make(ada.app, ada.visitor, line)
    await ada.do(actions.Show())
    assert "**Stuck:** no move gets any further. Rewind looks for an earlier" in ada.text
    assert "could still win" not in ada.text


async def test_redo_has_a_button_only_when_it_can_be_used_and_stays_beside_auto_complete(ada):
    await ada.prefer(autoplay=False)
    await ada.new(1)
    assert "Redo" not in [button.label for row in ada.screen.rows[:2] for button in row]
    await make(ada.app, ada.visitor, WIN[:-15])
    await make(ada.app, ada.visitor, WIN[-15:-14])
    await ada.do(actions.Undo())
    assert {"Auto-complete", "Redo"} <= set(ada.buttons)


async def test_the_wrong_foundation_is_not_obeyed_and_the_board_says_why(ada):
    await ada.prefer(pile_buttons=True, autoplay=False)
    await ada.sit_at(position(f"{QUIET} | waste: AH"))
    await ada.press("Waste")
    refused = await ada.press("♠")
    assert "A♥ does not go there" in ada.text
    assert (refused.fresh, await last_tap(ada)) == (False, "")
    await ada.press("Waste")
    await ada.press("♥")
    assert (await last_tap(ada)).startswith("AH-F")


@pytest.mark.parametrize("pile_buttons", [False, True])
async def test_a_true_dead_end_offers_rewind_review_restart_and_a_new_deal(ada, pile_buttons):
    await ada.prefer(pile_buttons=pile_buttons)
    await ada.sit_at(DEAD_END)
    await ada.press("Recycle")
    assert "**Stuck:**" in ada.text
    assert {"Rewind", "Review", "Restart", "New deal"} <= set(ada.buttons)


async def test_review_at_a_dead_end_ends_the_game_and_asks_first_in_a_daily(ada):
    await ada.command(daily.command, None)
    record = await ada.record()
    game = record.game.play(parse_line("D"))
    await set_position(ada.app, record, DEAD_END, log=game.log)
    await ada.do(actions.Show())
    assert "your one attempt" in (await ada.press("Review")).text
    assert (await ada.record()).outcome is None
    review = await ada.press("Yes, resign")
    assert "Game over" in review.retire.text
    assert review.private


async def test_a_first_game_gives_each_tip_once_and_an_old_hand_gets_none(app, ada):
    tips = []
    for number in (1, 2):
        await ada.new(number)
        player = Sensible()
        while True:
            tips += ada.text.split("💡")[1:]
            label = "You won" not in ada.text and player.choose(
                ada.text, ada.alt, list(ada.buttons), list(ada.menu)
            )
            if not label:
                break
            await (ada.choose if label in ada.menu else ada.press)(label)
        await ada.do(actions.Resign())
    assert "Get every card home" in tips[0]
    assert len(set(tips)) == len(tips) >= 7
    old_hand = Guest(app, 2)
    await old_hand.prefer(tips_due=Tip(0))
    assert "💡" not in (await old_hand.new(1)).text


@pytest.mark.parametrize("draw", [1, 3])
async def test_a_board_always_has_three_rows_and_one_label_for_each_tap(ada, draw):
    await ada.new(3, rules=Rules(draw))
    player = Sensible()
    while label := player.choose(ada.text, ada.alt, list(ada.buttons), list(ada.menu)):
        first, moves, menu = ada.screen.rows
        assert [button.label for button in first[1:]] == ["Next playable", "Undo", "Hint", "More"]
        labels = [button.label for button in moves] + [label for label, _ in menu.options]
        assert len(set(labels)) == len(labels)
        if "You won" in (await (ada.choose if label in ada.menu else ada.press)(label)).text:
            break
    assert player.taps > 10
