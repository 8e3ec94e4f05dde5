"""The ladder as a player meets it: in deals, results, settings, leaderboards and their data."""

import asyncio
import json

import pytest

from bot.chat.account import settings
from bot.chat.game import starting
from bot.chat.social import leaderboard
from bot.domain import actions
from bot.domain.ladder import Ladder
from bot.domain.records import Options
from bot.domain.standings import Ranking
from bot.services.account import privacy, visitors
from bot.services.game import dealing
from bot.storage import ladders
from engine import Rules
from engine.levels import BANDS, level_of
from engine.moves import DRAW
from engine.rules import Difficulty
from engine.solver import solve
from engine.solver.difficulty import win_rate
from tests.bot.chat.guest import Guest
from tests.bot.world import make, take_help

WHAT_LOWERS = "lowers your level a little. Clean wins raise it."


@pytest.fixture
def ada(app):
    return Guest(app)


async def place(guest, points, draw=1, **more):
    await visitors.enrol(guest.app, guest.visitor)
    async with guest.app.db.write() as connection:
        await ladders.save(connection, guest.visitor.id, Ladder(draw, points, run=0, **more))


async def points(guest, draw=1):
    async with guest.app.db.read() as connection:
        return (await ladders.get(connection, guest.visitor.id, draw)).points


async def win(guest):
    *moves, last = solve((await guest.record()).board, seconds=30).moves
    await make(guest.app, guest.visitor, moves)
    return await guest.do(actions.Play((last,)))


async def lose(guest):
    await guest.do(actions.Play((DRAW,)))
    return await guest.do(actions.Resign())


async def real_level(guest):
    record = await guest.record()
    return level_of(record.rules.draw, win_rate(record.start))


async def test_a_first_clean_win_is_an_occasion_and_the_next_deal_is_harder(ada):
    await ada.command(starting.current_or_new)
    assert " · Level 1 · " in ada.text
    screen = await win(ada)
    assert "You have reached level 2!" in ada.text
    assert "Only a clean win raises your level" in ada.text
    assert screen.picture.banner == "Level 2!"
    await ada.press("New deal")
    assert " · Level 2 · " in ada.text
    assert await real_level(ada) == 2


async def test_each_draw_has_its_own_level(ada):
    await place(ada, 640, draw=3)
    await ada.new(rules=Rules(3))
    assert await real_level(ada) == 7
    await lose(ada)
    await ada.new()
    assert (await real_level(ada), await points(ada), await points(ada, 3)) == (1, 0, 610)


async def test_a_result_shows_the_change_and_only_the_first_fall_is_explained(ada):
    await place(ada, 240)
    await ada.new()
    screen = await win(ada)
    assert "\nLevel 3 ▰▰▰▰▰▱▱▱▱▱ 50% (▲\xa010%)" in ada.text
    assert not screen.picture.banner
    await ada.press("New deal")
    await lose(ada)
    assert "\nLevel 3 ▰▰▱▱▱▱▱▱▱▱ 20% (▼\xa030%)\n" in ada.text
    assert WHAT_LOWERS in ada.text
    await ada.press("New deal")
    await lose(ada)
    assert "\nLevel 2 ▰▰▰▰▰▰▰▰▰▱ 90% (▼\xa030%)" in ada.text
    assert WHAT_LOWERS not in ada.text


async def test_a_helped_win_lowers_it_and_a_retried_one_holds_it(app, ada):
    await place(ada, 120)
    await ada.new()
    await take_help(app, ada.visitor)
    await win(ada)
    assert await points(ada) == 90

    await ada.press("New deal")
    await ada.do(actions.Play((DRAW,)))
    await ada.do(actions.Restart())
    await win(ada)
    assert " · Retried · " in ada.text
    assert "90% (no change)\n-# 💡 Only a clean win raises your level" in ada.text

    await ada.press("New deal")
    await win(ada)
    assert "95% (▲\xa05%)" in ada.text
    assert "must first make up for 1 retried win." in ada.text


async def test_dealing_over_moves_warns_and_then_deals_at_the_lower_level(ada):
    await place(ada, 310)
    await ada.new()
    await ada.new()
    assert await points(ada) == 310
    await ada.do(actions.Play((DRAW,)))
    await ada.new()
    assert "It also lowers your level a little." in ada.text
    question = ada.screen
    await asyncio.gather(*(ada.press("Give it up and deal", question) for _ in range(2)))
    assert (await points(ada), await real_level(ada)) == (280, 3)
    assert (await ada.record()).ladder_points == 280


async def test_a_level_for_practice_survives_the_question_and_is_not_remembered(ada):
    await place(ada, 150)
    await ada.new()
    await ada.do(actions.Play((DRAW,)))
    await ada.command(starting.new, Options(), None, level=9)
    await ada.press("Give it up and deal")
    assert " · Level 9 deal · " in ada.text
    assert "it does not change your own level." in ada.text
    assert "lowered your draw 1 level. It is now 2, at 20%." in ada.text
    assert WHAT_LOWERS in ada.text
    assert await real_level(ada) == 9
    await win(ada)
    await ada.press("New deal")
    assert (await points(ada), await real_level(ada)) == (120, 2)


@pytest.mark.parametrize(
    "choice",
    [
        {"number": 1},
        {"winnable": False},
        {"difficulty": Difficulty.HARD},
        {"rules": Rules(passes=3)},
    ],
    ids=lambda choice: next(iter(choice)),
)
async def test_a_deal_that_the_player_chose_changes_nothing(ada, choice):
    await place(ada, 150)
    await ada.new(**choice)
    await lose(ada)
    assert await points(ada) == 150
    assert "%" not in ada.text


@pytest.mark.parametrize("difficulty", Difficulty)
async def test_a_difficulty_is_a_band_of_levels(ada, difficulty):
    await ada.new(difficulty=difficulty)
    assert await real_level(ada) == (await ada.record()).level
    assert await real_level(ada) in BANDS[difficulty]


@pytest.mark.parametrize(
    ("options", "number", "why"),
    [
        (Options(), 7, "cannot go with"),
        (Options(winnable=False), None, "cannot go with"),
        (Options(difficulty=Difficulty.EASY), None, "cannot go with"),
        (Options(Rules(passes=1)), None, "unlimited passes"),
    ],
)
async def test_a_level_with_a_choice_that_clashes_is_refused(ada, options, number, why):
    await ada.command(starting.new, options, number, level=4)
    assert ada.refused and why in ada.text
    assert await ada.record() is None


@pytest.mark.parametrize("level", [-1, 0, 11])
async def test_a_level_off_the_scale_is_refused(ada, level):
    await ada.follow(f"level:{level}::1:0:standard:1::0")
    assert ada.text == "Levels go from 1 to 10."


async def test_easy_deals_keep_the_level_waiting_but_excuse_no_game_in_play(ada):
    await place(ada, 550)
    await ada.new()
    await ada.command(settings.show)
    await ada.press("Easy deals: off")
    await lose(ada)
    await ada.press("New deal")
    assert (await points(ada), await real_level(ada)) == (520, 1)
    assert "while the Easy deals setting is on" in ada.text
    await win(ada)
    await ada.prefer(easy_deals=False)
    await ada.press("New deal")
    assert (await points(ada), await real_level(ada)) == (520, 6)


async def test_with_no_solver_a_high_player_gets_an_easy_deal_that_does_not_count(ada, monkeypatch):
    await place(ada, 550)
    monkeypatch.setattr(ada.app.solver, "ready", False)
    await ada.command(starting.current_or_new)
    assert "New deal at level 1. Unlike a “My level” deal" in ada.text


async def test_the_review_of_a_loss_at_a_level_says_that_skill_wins_it(ada):
    await place(ada, 450)
    await ada.new()
    for _ in range(12):
        await ada.press(next((each for each in ada.buttons if "→" in each), "Next playable"))
    await ada.do(actions.Resign())
    await ada.press("Review")
    assert "The coach wins deals at this level without seeing a hidden card." in ada.text


async def test_the_level_leaderboard_in_a_dm_is_ones_own_level(app):
    alone = Guest(app, guild=None)
    await alone.new()
    await win(alone)
    await alone.command(leaderboard.command, Ranking.LEVEL, None, None, None)
    assert "**Draw 1** · Level 2" in alone.text


async def test_playing_on_from_a_review_is_off_the_ladder(ada):
    await place(ada, 150)
    await ada.new()
    await lose(ada)
    await ada.follow(f"ended:{(await ada.record()).id}:try:0")
    await win(ada)
    assert await points(ada) == 120
    assert "%" not in ada.text


class TestOnBothDatabases:
    @pytest.fixture(params=["sqlite", "postgres"])
    def database_url(self, request):
        return request.getfixturevalue(f"{request.param}_url")

    async def test_the_leaderboard_ranks_by_level_within_a_draw_and_respects_hide(self, app, ada):
        bob, cy = Guest(app, 2), Guest(app, 3)
        for guest, start, draw in ((ada, 250, 1), (bob, 480, 1), (cy, 900, 3)):
            await place(guest, start, draw)
            await guest.new(rules=Rules(draw))
            await lose(guest)
        await ada.command(leaderboard.command, None, None, None, None)
        assert list(ada.buttons)[:3] == ["Today", "Week", "Level"]
        await ada.press("Level")
        assert ada.text.splitlines() == [
            "**Levels · Draw 1**",
            "🥇 player2",
            "-# Level 5 ▰▰▰▰▰▱▱▱▱▱ 50%",
            "🥈 **player1**",
            "-# Level 3 ▰▰▱▱▱▱▱▱▱▱ 20%",
        ]
        await ada.press("Draw 3")
        assert "player3\n-# Level 9" in ada.text
        await bob.prefer(hidden=True)
        await ada.command(leaderboard.command, Ranking.LEVEL, None, None, None)
        assert "player2" not in ada.text

    async def test_levels_are_exported_and_deleted(self, app, ada):
        await ada.new()
        await win(ada)
        data = json.loads((await privacy.export(app, 1))[1])
        assert [(row["draw"], row["points"]) for row in data["ladders"]] == [(1, 100)]
        assert [(row["level"], row["points_after"]) for row in data["games"]] == [(1, 100)]
        await privacy.delete(app, 1)
        assert (await dealing.current_or_new(app, ada.visitor)).game.level == 1
        await ada.command(leaderboard.command, Ranking.LEVEL, None, None, None)
        assert "Nobody yet." in ada.text
