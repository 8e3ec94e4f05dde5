"""Ending a game. Its result is counted in the transaction that saves its last move."""

from __future__ import annotations

from dataclasses import replace

from bot.model import Kind, Match, Outcome, Totals
from bot.services import boards
from bot.services.achievements import ACHIEVEMENTS, Feat
from bot.services.days import Streak, close_of, streak_of
from bot.storage import games, records
from bot.storage.database import Connection
from engine import Scoring
from engine.scoring import VEGAS_STAKE


async def finish(connection: Connection, match: Match, now: float) -> Match:
    """End `match` as it stands. The caller holds the player's lock.

    The save fails unless the game is as it was loaded, so no game is counted twice.
    """
    outcome = Outcome.WON if match.board.won else Outcome.LOST
    match = replace(match, outcome=outcome, finished_at=now, plan=())
    if match.kind.in_stats:
        await _settle_expired(connection, match, now)
        match = await _count(connection, match, now)
    return await games.save(connection, match)


async def take_stake(connection: Connection, match: Match) -> None:
    """A Vegas game is paid for at the deal, so that walking away from it saves nothing."""
    if match.rules.scoring is Scoring.VEGAS:
        totals = (await _totals(connection, match))[match.rules.draw, Scoring.VEGAS]
        paid = replace(totals, bankroll=totals.bankroll - VEGAS_STAKE)
        await records.save_totals(connection, match.player_id, paid)
        await boards.post_bankroll(connection, match, -VEGAS_STAKE)


def has_expired(match: Match, now: float) -> bool:
    """Whether it is a daily left unfinished past its board's close."""
    if match.kind is not Kind.DAILY or match.outcome or match.day is None:
        return False
    return now >= close_of(match.day)


async def expire(connection: Connection, match: Match, now: float) -> Match:
    assert match.day
    closed = close_of(match.day)
    match = replace(
        match, outcome=Outcome.LOST, finished_at=closed, seconds=match.clock(closed), plan=()
    )
    return await games.save(connection, await _count(connection, match, now))


async def _settle_expired(connection: Connection, ending: Match, now: float) -> None:
    """A daily that was walked away from breaks the streak before a later game extends it."""
    for other in await games.unfinished(connection, ending.player_id):
        if other.id != ending.id and has_expired(other, now):
            await expire(connection, other, now)


async def _count(connection: Connection, match: Match, now: float) -> Match:
    if not match.counted:
        return match
    player, rules = match.player_id, (match.rules.draw, match.rules.scoring)
    totals = await _totals(connection, match)
    totals[rules] = _with(totals[rules], match)
    await records.save_totals(connection, player, totals[rules])
    if match.rules.scoring is Scoring.VEGAS:
        await boards.post_bankroll(connection, match, match.total + VEGAS_STAKE)
    if match.kind.in_records:
        await boards.post_records(connection, match)
    streak = Streak()
    if match.kind is Kind.DAILY and match.won and match.day:
        played = await games.daily_results(connection, player)
        streak = streak_of({match.day, *(day for day, (won, _) in played.items() if won)})
        await boards.post_attempt(connection, match)
        await boards.post_daily_win(connection, match, streak)
    feat = Feat(match, list(totals.values()), streak.length)
    held = await records.achievements_of(connection, player)
    earned = [key for key, goal in ACHIEVEMENTS.items() if key not in held and goal.earned_by(feat)]
    await records.award(connection, player, earned, now)
    return replace(match, earned=tuple(earned))


async def _totals(connection: Connection, match: Match) -> dict[tuple[int, Scoring], Totals]:
    """All of the player's totals, with empty ones for this game's rules if it is their first."""
    stored = await records.totals_of(connection, match.player_id)
    return {
        (t.draw, t.scoring): t for t in (Totals(match.rules.draw, match.rules.scoring), *stored)
    }


def _with(totals: Totals, match: Match) -> Totals:
    if totals.scoring is Scoring.VEGAS:
        totals = replace(totals, bankroll=totals.bankroll + match.total + VEGAS_STAKE)
    streak = totals.streak + 1 if match.won else 0
    totals = replace(
        totals,
        played=totals.played + 1,
        won=totals.won + match.won,
        streak=streak,
        best_streak=max(totals.best_streak, streak),
    )
    if not match.won or match.helped or not match.kind.in_records:
        return totals
    seconds, moves = int(match.seconds), match.game.moves
    return replace(
        totals,
        best_time=seconds if totals.best_time is None else min(totals.best_time, seconds),
        best_score=max(totals.best_score or 0, match.total),
        fewest_moves=min(totals.fewest_moves or moves, moves),
    )
