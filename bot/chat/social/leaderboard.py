"""A server's leaderboards, and in a DM the caller's own dailies."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from bot.chat import buttons, wording
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Menu, Row, Screen, chosen_if
from bot.chat.social.dates import read_date
from bot.chat.social.routes import History, OpenLeaderboard
from bot.domain.days import DAY, day_of
from bot.domain.errors import Refusal
from bot.domain.records import Player
from bot.services import leaderboards, servers, stats
from bot.services.leaderboards import UNFINISHED, Leaderboard, Page, Ranking
from bot.storage.standings import Row as Place
from engine import Rules
from engine.rules import DRAWS, PASSES
from renderer.words import day_name

TABS = {
    Ranking.DAY: "Today",
    Ranking.WEEK: "Week",
    Ranking.MONTH: "Month",
    Ranking.ALL: "All time",
    Ranking.STREAK: "Streaks",
    Ranking.TIME: "Time",
    Ranking.SCORE: "Score",
    Ranking.BANKROLL: "Vegas",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WHEN_EMPTY = {
    Ranking.DAY: "Nobody here has played this daily. Try today's with /solitaire daily.",
    Ranking.TIME: "No times yet. Win a /solitaire new game with these rules, without help.",
    Ranking.SCORE: "No scores yet. Win a /solitaire new game with these rules, without help.",
    Ranking.BANKROLL: "No bankrolls yet. Finish a /solitaire new game with Vegas scoring.",
}


async def command(
    request: Request,
    ranking: Ranking | None,
    when: str | None,
    draw: int | None,
    passes: int | None,
) -> Screen:
    today = day_of(request.app.clock())
    by_rules = draw is not None or passes is not None
    ranking = ranking or (Ranking.TIME if by_rules else Ranking.DAY)
    if by_rules and not ranking.by_rules:
        raise Refusal("Draw and passes go with the best time, best score and bankroll boards.")
    if when and ranking not in (Ranking.DAY, Ranking.WEEK, Ranking.MONTH):
        raise Refusal("A date goes with the day, week and month boards.")
    day = read_date(when, today) if when else today
    return await show(request, Leaderboard(ranking, day, Rules(draw or 1, passes or 0)))


@handles(OpenLeaderboard)
async def press(request: Request, route: OpenLeaderboard) -> Screen:
    draw, passes = map(int, route.rules.split("-"))
    day = route.day or day_of(request.app.clock())
    screen = await show(request, Leaderboard(route.ranking, day, Rules(draw, passes)), route.page)
    # The message shows its owner's place, so anyone else gets a copy of their own.
    return (
        screen if route.owner == request.visitor.id else replace(screen, private=True, fresh=True)
    )


async def show(request: Request, board: Leaderboard, number: int = 0) -> Screen:
    guild_id = request.visitor.guild_id
    if not guild_id:
        return await history(request, History(0))
    player = await request.viewer()
    page = await leaderboards.read(request.app, guild_id, board, player.id, number)
    lines = [f"**{_title(board)}**"]
    lines += [row_text(board.ranking, row, mine=row == page.own) for row in page.rows]
    unlisted = "" if page.own else await _why_unlisted(request, player, guild_id)
    if unlisted:
        lines.append(unlisted)
    elif not page.rows:
        lines.append(_WHEN_EMPTY.get(board.ranking, "Nobody yet. Win a /solitaire daily to lead."))
    elif page.own and page.own not in page.rows:
        lines += ["⋯", row_text(board.ranking, page.own, mine=True)]
    elif page.own is None:
        lines.append("You are not on this board yet.")
    if page.last:
        lines.append(f"-# Page {page.number + 1} of {page.last + 1:,} · {page.players:,} players")
    return Screen("\n".join(lines), _rows(request, board, page), private=bool(unlisted))


@handles(History)
async def history(request: Request, route: History) -> Screen:
    player, number = await request.viewer(), route.page
    played, older = await stats.daily_history(request.app, player.id, number)
    lines = ["**Your dailies**", "-# Leaderboards belong to servers, so here is your own history."]
    for record in played:
        assert record.day
        mark = "✅" if record.won else "▫️"
        lines.append(f"{mark} {day_name(record.day)}\n-# {wording.result_line(record)}")
    if not played:
        lines.append("None yet. Try today's with /solitaire daily.")
    turn = [
        Button("◀ Newer", History(number - 1), enabled=number > 0),
        Button("Older ▶", History(number + 1), enabled=older),
    ]
    return Screen("\n".join(lines), [turn, [buttons.play_daily()]])


def row_text(ranking: Ranking, row: Place, *, mine: bool = False) -> str:
    """The name has a line to itself, so that no name can push the figures out of shape."""
    place = _MEDALS.get(row.place, f"**{row.place:,}** ·")
    name = f"**{wording.name(row.name)}** (you)" if mine else wording.name(row.name)
    return f"{place} {name}\n-# {_figures(ranking, row)}"


async def _why_unlisted(request: Request, player: Player, guild_id: int) -> str:
    """For the player's eyes alone."""
    if player.hidden:
        return "You are hidden from boards; /solitaire privacy can change that."
    removed = await servers.is_removed(request.app, guild_id, player.id)
    return "An admin has taken you off this server's boards." if removed else ""


def _figures(ranking: Ranking, row: Place) -> str:
    first, second, third, _, seconds, _ = row.standing
    match ranking:
        case Ranking.DAY if first == UNFINISHED:
            return f"{-second} of 52 home"
        case Ranking.DAY:
            figures = f"{-second:,} · {third:,} moves · {wording.clock(seconds)}"
            return figures + (" · helped" if first else "")
        case Ranking.STREAK:
            return f"🔥 {wording.count(-first, 'day')} · best {-second}"
        case Ranking.TIME:
            return f"{wording.clock(first)} · {second:,} moves"
        case Ranking.SCORE:
            return f"{-first:,} points · {second:,} moves"
        case Ranking.BANKROLL:
            figures = f"{wording.dollars(-first)} · {wording.count(second, 'game')}"
            return figures + (f" ({third:,} helped)" if third else "")
    helped = f" ({first - second} helped)" if first != second else ""
    return f"{wording.count(-second, 'win')}{helped} · {-third:,} points"


def _title(board: Leaderboard) -> str:
    day, rules = board.day, _rules_name(board.rules)
    return {
        Ranking.DAY: f"Daily · {day_name(day)}",
        Ranking.WEEK: f"Dailies · week of {day_name(day - DAY * day.weekday())}",
        Ranking.MONTH: f"Dailies · {day:%B %Y}",
        Ranking.ALL: "Dailies · all time",
        Ranking.STREAK: "Daily streaks",
        Ranking.TIME: f"Best time · {rules}",
        Ranking.SCORE: f"Best score · {rules}",
        Ranking.BANKROLL: f"Vegas bankroll · {rules}",
    }[board.ranking]


def _rules_name(rules: Rules) -> str:
    passes = {0: "unlimited passes", 1: "1 pass", 3: "3 passes"}[rules.passes]
    return f"Draw {rules.draw}, {passes}"


def _rows(request: Request, board: Leaderboard, page: Page) -> list[Row]:
    today, rules = day_of(request.app.clock()), f"{board.rules.draw}-{board.rules.passes}"

    def link(slot: str, ranking: Ranking, day: date | None, number: int = 0) -> OpenLeaderboard:
        return OpenLeaderboard(request.visitor.id, slot, ranking, day, number, rules)

    def go(label: str, slot: str, day: date, number: int, *, enabled: bool) -> Button:
        return Button(label, link(slot, board.ranking, day, number), enabled=enabled)

    tabs = [
        Button(label, link("tab", tab, None), chosen_if(tab is board.ranking))
        for tab, label in TABS.items()
    ]
    if board.ranking is Ranking.DAY and board.day != today:
        tabs[0] = replace(tabs[0], style=chosen_if(False))
    rows: list[Row] = [tabs[:4], tabs[4:]]
    if board.ranking.by_rules:
        here = link("rules", board.ranking, None)
        options = [
            (_rules_name(Rules(d, p)), replace(here, rules=f"{d}-{p}"))
            for d in DRAWS
            for p in PASSES
        ]
        rows.append(Menu("Rules", options, here))
    elif board.ranking is Ranking.DAY:
        before = go("◀ Day before", "day", board.day - DAY, 0, enabled=True)
        rows.append(
            [before, go("Day after ▶", "day", board.day + DAY, 0, enabled=board.day < today)]
        )
    if page.last:
        back = go("▲ Higher", "page", board.day, page.number - 1, enabled=page.number > 0)
        on = go("Lower ▼", "page", board.day, page.number + 1, enabled=page.number < page.last)
        rows.append([back, on])
    return [*rows, [buttons.play_own_game() if board.ranking.by_rules else buttons.play_daily()]]
