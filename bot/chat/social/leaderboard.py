"""A server's leaderboards, and in a DM the caller's own dailies."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat import buttons, wording
from bot.chat.account import stats as stats_page
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Menu, Row, Screen, chosen_if, notice
from bot.chat.social.dates import typed_day
from bot.chat.social.entries import entry_text
from bot.chat.social.routes import (
    Compare,
    History,
    LeaderboardOfDay,
    OpenLeaderboard,
    PickLeaderboard,
)
from bot.domain.days import DAY, day_of, first_open_day
from bot.domain.records import Player
from bot.domain.standings import Leaderboard, Ranking
from bot.presenters import facts, labels
from bot.presenters.leaderboards import rules_name, title
from bot.services.account import stats
from bot.services.game.dealing import DealRefusal
from bot.services.social import leaderboards, servers
from bot.services.social.leaderboards import Page
from engine import Rules
from engine.language import day_name, say, say_n
from engine.messages import later
from engine.rules import DRAWS, PASSES

_TABS = {
    Ranking.DAY: later("Today"),
    Ranking.WEEK: later("Week"),
    Ranking.LEVEL: later("Level"),
}
IN_THE_MENU = {
    Ranking.MONTH: later("Daily: month"),
    Ranking.ALL: later("Daily: all time"),
    Ranking.STREAK: later("Daily: streaks"),
    Ranking.TIME: later("Records: best time"),
    Ranking.SCORE: later("Records: best score"),
    Ranking.BANKROLL: later("Records: Vegas bankroll"),
}
_SPANS = (Ranking.WEEK, Ranking.MONTH)


async def command(
    request: Request,
    ranking: Ranking | None,
    when: str | None,
    draw: int | None,
    passes: int | None,
) -> Screen:
    await request.viewer()
    today = day_of(request.app.clock())
    by_rules = draw is not None or passes is not None
    ranking = ranking or (Ranking.TIME if by_rules else Ranking.DAY)
    if by_rules and not ranking.by_rules:
        return notice(say("Draw and passes go with the level and records leaderboards."))
    if passes and ranking is Ranking.LEVEL:
        return notice(wording.told(DealRefusal.LEVEL_WITH_LIMITED_PASSES()))
    if when and ranking not in (Ranking.DAY, *_SPANS):
        return notice(say("A date goes with the day, week and month leaderboards."))
    day = await typed_day(request, when, partial(LeaderboardOfDay, ranking)) if when else today
    if isinstance(day, Screen):
        return day
    return await show(request, Leaderboard(ranking, day, Rules(draw or 1, passes or 0)))


@handles(LeaderboardOfDay)
async def day_chosen(request: Request, route: LeaderboardOfDay) -> Screen:
    """A new message, as the menu's own is private and the command's answer is not."""
    return replace(await show(request, Leaderboard(route.ranking, route.day)), fresh=True)


@handles(PickLeaderboard)
async def pick(request: Request, route: PickLeaderboard) -> Screen:
    day = route.day if route.ranking in _SPANS else None
    return await press(
        request, OpenLeaderboard(route.owner, "", route.ranking, day, 0, route.rules)
    )


@handles(OpenLeaderboard)
async def press(request: Request, route: OpenLeaderboard) -> Screen:
    draw, passes = map(int, route.rules.split("-"))
    rules = Rules(draw, 0 if route.ranking is Ranking.LEVEL else passes)
    day = route.day or day_of(request.app.clock())
    screen = await show(request, Leaderboard(route.ranking, day, rules), route.page)
    # The message shows its owner's place, so anyone else gets a copy of their own.
    is_owner = route.owner == request.visitor.id
    return screen if is_owner else replace(screen, private=True, fresh=True)


async def show(request: Request, leaderboard: Leaderboard, number: int = 0) -> Screen:
    guild_id = request.visitor.guild_id
    if not guild_id and leaderboard.ranking is Ranking.LEVEL:
        return await stats_page.show(request)
    if not guild_id:
        return await history(request, History(0))
    player = await request.viewer()
    page = await leaderboards.read(request.app, guild_id, leaderboard, player.id, number)
    lines = [f"**{title(leaderboard)}**"]
    if page.par:
        lines[0] += " · " + facts.par(page.par)
    lines += [entry_text(entry, page.par, bold=entry == page.own) for entry in page.rows]
    unlisted = "" if page.own else await _why_unlisted(request, player, guild_id)
    if unlisted:
        lines.append(unlisted)
    elif not page.rows:
        lines.append(_when_empty(leaderboard.ranking))
    elif page.own is None:
        name = wording.name(request.name)
        lines.append("-# " + say("{name} is not on this leaderboard.", name=name))
    elif page.own not in page.rows:
        lines += ["⋯", entry_text(page.own, page.par, bold=True)]
    if page.last:
        where = say("Page {page} of {pages}", page=page.number + 1, pages=page.last + 1)
        lines.append(f"-# {where} · {say_n('{n} player', '{n} players', page.players)}")
    return Screen("\n".join(lines), _rows(request, leaderboard, page), private=bool(unlisted))


@handles(History)
async def history(request: Request, route: History) -> Screen:
    player, number = await request.viewer(), route.page
    played, older = await stats.daily_history(request.app, player.id, number)
    lines = [
        say("**Your dailies**"),
        "-# " + say("Leaderboards belong to servers, so here is your own history."),
    ]
    closed: list[tuple[str, Compare]] = []
    for game in played:
        assert game.day
        mark = "✅" if game.won else "▫️"
        lines.append(f"{mark} {day_name(game.day)}\n-# {facts.result_line(game)}")
        if game.day < first_open_day(request.app.clock()):
            closed.append((day_name(game.day), Compare(game.day)))
    if not played:
        lines.append(say("None yet. Try today's with /solitaire daily."))
    turn = [
        Button(say("◀ Newer"), History(number - 1), enabled=number > 0),
        Button(say("Older ▶"), History(number + 1), enabled=older),
    ]
    menus = [Menu(say("Compare a game with par"), closed)] if closed else []
    return Screen("\n".join(lines), [turn, *menus, [buttons.play_daily()]])


async def _why_unlisted(request: Request, player: Player, guild_id: int) -> str:
    """For the player's eyes alone."""
    if player.hidden:
        return say("You are hidden from leaderboards. /solitaire privacy can change that.")
    if await servers.is_removed(request.app, guild_id, player.id):
        return say("An admin has taken you off this server's leaderboards.")
    return ""


def _when_empty(ranking: Ranking) -> str:
    if ranking is Ranking.DAY:
        return say("Nobody here has played this daily. Try today's with /solitaire daily.")
    if ranking is Ranking.BANKROLL:
        return say("Nobody yet. Play a /solitaire new game with Vegas scoring.")
    if ranking is Ranking.LEVEL:
        return say("Nobody yet. Win a /solitaire play game at this draw, without help.")
    if ranking.by_rules:
        return say("Nobody yet. Win a /solitaire new game with these rules, without help.")
    return say("Nobody yet. Win a /solitaire daily to lead.")


def _rows(request: Request, leaderboard: Leaderboard, page: Page) -> list[Row]:
    now, ranking, day = request.app.clock(), leaderboard.ranking, leaderboard.day
    today, rules = day_of(now), f"{leaderboard.rules.draw}-{leaderboard.rules.passes}"

    def link(slot: str, to: Ranking, on: date | None, number: int = 0) -> OpenLeaderboard:
        return OpenLeaderboard(request.visitor.id, slot, to, on, number, rules)

    def tab_link(tab: Ranking) -> OpenLeaderboard:
        """From a past day, Week leads to that day's, as does Month in the menu."""
        return link("tab", tab, day if tab in _SPANS and day != today else None)

    tab_here = None if ranking is Ranking.DAY and day != today else ranking
    tabs = [
        Button(say(label), tab_link(tab), chosen_if(tab is tab_here))
        for tab, label in _TABS.items()
    ]
    picked = PickLeaderboard(request.visitor.id, None if day == today else day, rules, ranking)
    others = [(say(label), replace(picked, ranking=each)) for each, label in IN_THE_MENU.items()]
    rows: list[Row] = [tabs, Menu(say("More leaderboards"), others, picked)]
    last_row = [buttons.play_own_game() if ranking.by_rules else buttons.play_daily()]
    here = link("rules", ranking, None)
    if ranking is Ranking.LEVEL:
        routes = {draw: replace(here, rules=f"{draw}-0") for draw in DRAWS}
        rows.append(
            [Button(labels.draw_choice(n), to, chosen_if(to == here)) for n, to in routes.items()]
        )
    elif ranking.by_rules:
        options = [
            (rules_name(Rules(draw, passes)), replace(here, rules=f"{draw}-{passes}"))
            for draw in DRAWS
            for passes in PASSES
        ]
        rows.append(Menu(say("Rules"), options, here))
    elif ranking is Ranking.DAY:
        before = Button(say("◀ Day before"), link("day", ranking, day - DAY))
        after = Button(say("Day after ▶"), link("day", ranking, day + DAY), enabled=day < today)
        rows.append([before, after])
        if page.rows and day < first_open_day(now):
            last_row.append(Button(say("Compare"), Compare(day)))
    if page.last:
        higher, lower = (link("page", ranking, day, page.number + step) for step in (-1, 1))
        rows.append(
            [
                Button(say("▲ Higher"), higher, enabled=page.number > 0),
                Button(say("Lower ▼"), lower, enabled=page.number < page.last),
            ]
        )
    return [*rows, last_row]
