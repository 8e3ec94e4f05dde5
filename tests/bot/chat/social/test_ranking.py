"""How dailies rank, and what is shared and compared afterwards."""

import asyncio
import re

import pytest

from bot.chat.account import stats as stats_page
from bot.chat.scheduled.daily_post import announcement
from bot.chat.social import daily, leaderboard
from bot.chat.social.routes import Compare, Watch
from bot.domain import actions
from bot.domain.records import Tier
from bot.domain.standings import Ranking
from bot.services.account import stats
from bot.services.social.daily import settle_closed_days
from bot.services.social.sharing import Stretch, Whose, stretches
from engine.moves import DRAW, format_line, parse_line
from tests.bot.chat.guest import Guest
from tests.bot.dailies import MONDAY, MONDAYS_WIN, begin, lay_out, win_daily
from tests.bot.world import make, visitor

PAR = len(MONDAYS_WIN)


@pytest.fixture
async def ada(app):
    await lay_out(app)
    return Guest(app)


async def listed(guest, when=None):
    text = (await guest.command(leaderboard.command, None, when, None, None)).text
    return [line.replace("*", "") for line in text.splitlines()[1:]]


async def test_a_slow_clean_win_beats_a_quick_retried_one_and_a_pasted_line(app, ada, clock):
    pasted = Guest(app, 4)
    await pasted.do(actions.Typed(format_line(await begin(app, pasted.visitor))))
    await win_daily(app, visitor(3), Tier.RETRIED)
    await win_daily(app, visitor(2), detours=1)
    line = await begin(app, ada.visitor)
    clock.now += 3000
    await make(app, ada.visitor, line)
    assert await listed(ada) == [
        *("🥇 player1", f"-# Clean · {PAR} moves · level with par · 50:00"),
        *("🥈 player2", f"-# Clean · {PAR + 25} moves · 25 over par · 0:00"),
        *("🥉 player3", f"-# Retried · {PAR} moves · level with par · 0:00"),
        *("4 · player4", f"-# Helped · {PAR} moves · level with par · 0:00"),
    ]


async def test_unfinished_dailies_rank_by_who_got_there_first_and_have_no_medals(app, ada):
    for number in (1, 2, 3):
        await begin(app, visitor(number))
    for number in (2, 1):
        await make(app, visitor(number), MONDAYS_WIN[:1])
    assert (await listed(ada))[::2] == ["1 · player2", "2 · player1", "3 · player3"]


async def test_a_daily_that_closes_on_auto_complete_is_won_though_its_player_is_away(
    app, ada, clock
):
    await begin(app, ada.visitor)
    assert (await make(app, ada.visitor, MONDAYS_WIN[:-5])).can_finish
    clock.set("2026-12-08 01:00")
    for _ in range(2):
        await settle_closed_days(app)
    assert "🥇 player1\n-# Clean" in (await announcement(app, 100, MONDAY.replace(day=8))).text
    game = await ada.record()
    await ada.follow(f"board:{game.id}:0:finish")
    assert "it was played out for you" in ada.text
    assert [(t.played, t.won) for t in (await stats.read(app, 1, 1)).totals] == [(1, 1)]


async def test_a_lost_day_ends_the_winning_streak_but_not_that_of_days_played(app, ada, clock):
    await win_daily(app, ada.visitor)
    clock.set("2026-12-08 12:00")
    await begin(app, ada.visitor)
    clock.set("2026-12-09 12:00")
    await win_daily(app, ada.visitor)
    await ada.command(daily.command, None)
    assert "🔥 1 daily won in a row\n📅 3 days played in a row" in ada.text
    played = (await stats.streaks(app, 1)).played
    for moment, length in (("2026-12-10 23:59", 3), ("2026-12-11 00:00", 0)):
        clock.set(moment)
        assert played.at(clock()) == length


async def test_share_posts_once_in_a_server_as_plain_text_that_spoils_nothing(app, ada):
    await win_daily(app, ada.visitor)
    result = await ada.command(daily.command, None)
    twice = await asyncio.gather(*(ada.press("Share", result) for _ in range(2)))
    card, copy = sorted(twice, key=lambda screen: screen.private)
    assert (card.private, copy.private, card.picture) == (False, True, None)
    assert re.fullmatch(
        "🃏 Daily Klondike · Mon 7 Dec 2026\nplayer1\n[⬜🟦🟩]{10}\n[⬜🟦🟩]+🏆\n"
        f"Clean · {PAR} moves · level with par · 0:00\n"
        "Place 1 of 1 in this server\n🔥 1 daily won in a row",
        card.text,
    )
    assert card.text.partition("player1")[2] in copy.text
    assert not (await Guest(app, 1, guild=200).press("Share", result)).private
    assert "someone else's" in (await Guest(app, 2).press("Share", result)).text


def test_a_square_is_what_most_of_ten_moves_were_and_a_long_game_stays_small():
    line = parse_line("D D D D D D 7H-3 7H-3 AS-F AS-F " + "7H-3 " * 10 + "D AS-F")
    assert stretches(line) == [Stretch.DRAWING, Stretch.BUILDING, Stretch.SENDING_HOME]
    assert len(stretches((DRAW,) * 5000)) == 29


async def test_games_are_compared_and_watched_only_once_the_day_has_closed(app, ada, clock):
    await win_daily(app, ada.visitor, detours=2)
    await win_daily(app, visitor(2), detours=1)
    clock.set("2026-12-08 00:59")
    for route in (Compare(MONDAY), *(Watch(MONDAY, whose) for whose in Whose)):
        assert "still open" in (await ada.follow(route.id)).text
    clock.set("2026-12-08 01:00")
    await listed(ada, "yesterday")
    compared = await ada.press("Compare")
    assert compared.private
    assert re.search(r"(?s)You.*50 over par.*player2.*25 over par.*The coach", compared.text)
    for label, moves in (("Watch mine", 50), ("Watch the winner", 25), ("Watch the coach", 0)):
        film = await ada.press(label, compared)
        assert (film.private, len(film.picture.moves)) == (True, PAR + moves)


async def test_a_hidden_winner_is_in_no_post_share_or_comparison(app, ada, clock):
    await win_daily(app, ada.visitor)
    await ada.prefer(hidden=True)
    assert (await ada.press("Share", await ada.command(daily.command, None))).private
    bo = Guest(app, 2)
    await begin(app, bo.visitor)
    clock.set("2026-12-08 01:00")
    post = await announcement(app, 100, MONDAY.replace(day=8))
    assert "1 played · 0 won" in post.text
    assert "streak" not in post.text
    compared = await bo.press("Compare yesterday's", post)
    assert "player1" not in post.text + compared.text
    assert (await bo.follow(Watch(MONDAY, Whose.WINNER).id)).picture is None
    assert "player1" not in (await announcement(app, 100, MONDAY.replace(day=14))).text


@pytest.mark.parametrize("moves", [[], [DRAW]], ids=["only looked at", "played"])
async def test_resigning_a_daily_ends_the_streak_everywhere(app, ada, clock, moves):
    async def shows_streak():
        leaders = await ada.command(leaderboard.command, Ranking.STREAK, None, None, None)
        page = await ada.command(stats_page.show)
        return ["🥇" in leaders.text, "Won 0 (best 2)" not in page.text]

    for _ in range(2):
        await win_daily(app, ada.visitor)
        clock.now += 24 * 3600
    await begin(app, ada.visitor)
    await make(app, ada.visitor, moves)
    assert await shows_streak() == [True, True]
    await ada.do(actions.Resign(confirmed=True))
    assert "won in a row" not in ada.text
    assert "won in a row" not in (await ada.press("Share")).text
    assert await shows_streak() == [False, False]


async def test_week_and_month_keep_to_the_day_that_is_shown(app, ada, clock):
    await win_daily(app, ada.visitor)
    clock.set("2027-01-05 12:00")
    await listed(ada, "2026-12-08")
    assert "🥇" in (await ada.press("Week")).text
    assert "🥇" in (await ada.choose("Daily: month")).text
    await ada.press("Today")
    assert "Nobody yet" in (await ada.press("Week")).text
