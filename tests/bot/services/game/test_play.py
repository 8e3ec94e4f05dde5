"""The checks that every front end relies on."""

import asyncio
import dataclasses
from datetime import date
from functools import partial

import pytest

from bot.domain import actions
from bot.domain.actions import Question
from bot.domain.errors import Refusal
from bot.domain.records import Tier
from bot.domain.version_1 import Skip
from bot.services.account import stats, visitors
from bot.services.game import play
from bot.services.game.play import NoAccess, NotOver
from bot.services.social import daily
from engine import Board, Card, Rules
from engine.errors import code_of
from engine.moves import DRAW, parse_line
from tests.bot.world import WIN, current, deal, do, make, visitor

ADA, BO = visitor(1), visitor(2)
ONE_DRAW = actions.Play((DRAW,))
EVERY_ACTION = [
    actions.Show(),
    ONE_DRAW,
    actions.PileToPile(0, 1),
    actions.Typed("d"),
    actions.NextPlayable(),
    Skip(),
    actions.Redo(),
    actions.Complete(),
    *(kind(confirmed=True) for kind in actions.Confirmable.__subclasses__()),
]


async def refusal_of(work):
    with pytest.raises(Refusal) as refused:
        await work
    return code_of(refused.value)


@pytest.mark.parametrize("is_a_player", [False, True])
async def test_nobody_can_act_on_or_look_at_another_players_game(app, is_a_player):
    await deal(app, ADA, 1)
    game = await make(app, ADA, [DRAW])
    if is_a_player:
        await deal(app, BO, 2)
    for action in EVERY_ACTION:
        for revision in (None, game.revision, 99):
            refused = await refusal_of(play.act(app, BO, action, game.id, revision))
            assert refused is NoAccess.NOT_YOURS
    assert await refusal_of(play.finished_game(app, BO, game.id)) is NoAccess.NOT_YOURS
    assert await current(app, ADA) == game
    assert (await visitors.find(app, BO) is not None) == is_a_player


async def test_an_action_on_an_old_revision_does_nothing_and_returns_the_game_as_it_is(app):
    old = await deal(app, ADA, 1)
    game = await make(app, ADA, [DRAW])
    for action in EVERY_ACTION:
        result = await play.act(app, ADA, action, game.id, old.revision)
        assert (result.stale, result.game.revision) == (True, game.revision)
    assert await current(app, ADA) == game


async def test_a_game_in_play_cannot_be_looked_back_on(app):
    game = await deal(app, ADA)
    assert await refusal_of(play.finished_game(app, ADA, game.id)) is NotOver.IN_PLAY


async def test_of_two_presses_at_once_one_is_made_and_of_two_commands_both_are(app):
    game = await deal(app, ADA, 1)
    presses = (play.act(app, ADA, ONE_DRAW, game.id, game.revision) for _ in range(2))
    assert sorted(result.stale for result in await asyncio.gather(*presses)) == [False, True]
    await asyncio.gather(*(play.act(app, ADA, actions.Typed("d")) for _ in range(2)))
    assert (await current(app, ADA)).game.line().count(DRAW) == 3


async def test_a_double_press_on_hint_shows_the_hint_both_times(app):
    game = await deal(app, ADA, 1)
    press = partial(play.act, app, ADA, actions.Hint(), game.id, game.revision)
    results = [*await asyncio.gather(press(), press()), await press()]
    assert all(result.pointer and not result.stale for result in results)


async def test_the_winning_move_twice_at_once_is_one_result(app):
    await deal(app, ADA, 1, rules=Rules(scoring="vegas"))
    game = await make(app, ADA, WIN[:-1])
    presses = (play.act(app, ADA, actions.Play(WIN[-1:]), game.id, game.revision) for _ in range(2))
    results = await asyncio.gather(*presses)
    assert sorted((each.just_ended, each.game.won) for each in results) == [
        (False, True),
        (True, True),
    ]
    (totals,) = (await stats.read(app, ADA.id, ADA.id)).totals
    assert (totals.played, totals.won, totals.bankroll) == (1, 1, 208)


async def test_a_result_holds_no_unseen_card_secret_number_or_winning_line(app):
    await deal(app, ADA)
    for action in (actions.Hint(), ONE_DRAW, actions.Check(), actions.Typed("nonsense")):
        result, record = await play.act(app, ADA, action), await current(app, ADA)
        held = list(everything_in(result))
        assert record.number not in held
        assert not any(isinstance(value, Board) for value in held)
        cards = [value for value in held if isinstance(value, Card)]
        assert cards
        assert all(record.game.seen >> card & 1 for card in cards)


def everything_in(value):
    yield value
    if dataclasses.is_dataclass(value):
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif hasattr(value, "fields"):
        parts = value.fields.values()
    else:
        parts = value if isinstance(value, tuple | list | frozenset) else ()
    for part in parts:
        yield from everything_in(part)


async def test_moves_that_count_on_unseen_cards_are_refused_even_when_they_would_win(app):
    game = await deal(app, ADA, 1)
    assert (await play.act(app, ADA, actions.Play(WIN))).refusal
    assert await current(app, ADA) == game


async def test_what_was_seen_stays_seen_through_undo_and_restart(app):
    stock = (await deal(app, ADA, 1)).board.stock
    await do(app, ADA, actions.Play((DRAW, DRAW)))
    for action in (actions.Undo(), actions.Redo(), actions.Restart()):
        await do(app, ADA, action)
    game = (await play.act(app, ADA, actions.Show())).game
    assert game.knowledge.stock[:3] == (*stock[:2], None)
    assert (game.moves, game.tier) == (0, Tier.RETRIED)


async def test_undoing_a_slip_that_showed_nothing_keeps_a_game_clean(app):
    await deal(app, ADA, 1)
    await make(app, ADA, parse_line("AS-F"))
    await make(app, ADA, [DRAW] * 25)
    await do(app, ADA, ONE_DRAW)
    assert (await do(app, ADA, actions.Undo())).tier is Tier.CLEAN


@pytest.mark.parametrize("way_back", [actions.Undo, actions.Restart])
async def test_the_first_undo_that_would_cost_a_clean_daily_asks_first(app, way_back):
    await daily.enter(app, await visitors.enrol(app, ADA), date(2026, 12, 7))
    game = await do(app, ADA, ONE_DRAW)
    assert (await play.act(app, ADA, way_back())).question is Question.UNDO_ENDS_CLEAN_GAME
    assert await current(app, ADA) == game
    assert (await do(app, ADA, way_back(confirmed=True))).tier is Tier.RETRIED
    await do(app, ADA, actions.Play((DRAW, DRAW)))
    assert not (await do(app, ADA, way_back())).game.log


async def test_a_command_after_one_game_has_ended_says_that_another_is_waiting(app):
    await deal(app, ADA, 1)
    await daily.enter(app, await visitors.enrol(app, ADA), date(2026, 12, 7))
    await do(app, ADA, actions.Resign(confirmed=True))
    assert await refusal_of(play.act(app, ADA, ONE_DRAW)) is NoAccess.OTHER_WAITING
