"""What the table shows once a game is over: its result, who leads, and the text to share."""

from __future__ import annotations

from datetime import date

from bot.domain.game_view import GameView
from bot.domain.races import Phase
from bot.domain.records import Kind, Visitor
from bot.domain.standings import Leaderboard, Ranking
from bot.presenters import facts, labels, races, results
from bot.presenters.leaderboards import MEDALS, figures_of, title
from bot.presenters.sharing import text as share_text
from bot.services.app import App
from bot.services.game import aftermath
from bot.services.game.aftermath import Aftermath
from bot.services.social import leaderboards, sharing
from bot.table.replies import Json
from bot.table.views import without_bold
from engine import Rules, Scoring
from engine.language import number, say
from engine.language.figures import clock, score

_TOP = 3


async def result_json(app: App, visitor: Visitor, game: GameView) -> Json:
    after = await aftermath.of(app, game, visitor.guild_id)
    end, share = results.ending(game, after), ""
    if game.kind is Kind.DAILY:
        share = share_text(await sharing.summarise(app, visitor, game.id), after)
    lines = [
        end.summary,
        end.level,
        end.level_note,
        end.points,
        end.closing,
        *end.running_totals,
        end.achievements,
    ]
    points = say(labels.SCORE), score(game.score, game.rules.scoring)
    moves = say("Moves"), number(game.moves)
    time = say(labels.TIME), clock(game.seconds)
    return {
        "title": end.title,
        "place": end.place or end.new_level,
        "figures": [moves, points, time] if game.kind.ranked else [points, moves, time],
        "lines": [without_bold(line) for line in lines if line],
        "leaders": await _leaders(app, visitor, game, after),
        "share": share,
    }


async def _leaders(app: App, visitor: Visitor, game: GameView, after: Aftermath) -> Json | None:
    """The top of what the game counts towards, with the player's own row if that is lower."""
    rows: list[Json] = []
    if race := after.race:
        heading = say(labels.RACE)
        for place, runner in enumerate(race.runners, 1):
            mark = _mark(place, medal=race.phase is Phase.OVER and runner.progress.home > 0)
            is_own = runner.player_id == visitor.id
            rows.append(_row(mark, races.name(runner), races.figures(runner), is_own=is_own))
    elif after.challenge:
        heading = say("Challenge")
        for place, each in enumerate(after.challenge.top, 1):
            mark, figures = _mark(place, medal=each.game.won), facts.result_line(each.game)
            rows.append(_row(mark, each.name, figures, is_own=each.game.id == game.id))
    elif visitor.guild_id and (leaderboard := _leaderboard_of(game)):
        page = await leaderboards.read(app, visitor.guild_id, leaderboard, visitor.id)
        heading, below = title(leaderboard), [page.own] if page.own else []
        for entry in dict.fromkeys([*page.rows, *below]):
            mark = _mark(entry.place, medal=entry.may_have_medal)
            figures = figures_of(entry.standing, page.par)
            rows.append(_row(mark, entry.name, figures, is_own=entry == page.own))
    else:
        return None
    rows = [row for at, row in enumerate(rows) if at < _TOP or row["isOwn"]]
    return {"title": heading, "rows": rows} if rows else None


def _leaderboard_of(game: GameView) -> Leaderboard | None:
    if game.kind is Kind.DAILY and game.day:
        return Leaderboard(Ranking.DAY, game.day)
    if game.kind.in_records and game.rules.scoring is Scoring.VEGAS:
        return Leaderboard(Ranking.BANKROLL, date.min, Rules(game.rules.draw, game.rules.passes))
    if game.level_change:
        return Leaderboard(Ranking.LEVEL, date.min, Rules(game.rules.draw))
    return None


def _row(mark: str, name: str, figures: str, *, is_own: bool) -> Json:
    return {"mark": mark, "name": name, "figures": figures, "isOwn": is_own}


def _mark(place: int, *, medal: bool) -> str:
    return MEDALS[place] if medal and place in MEDALS else number(place)
