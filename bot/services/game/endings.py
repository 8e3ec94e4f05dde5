"""Ending a game. Its result is counted in the transaction that saves its last move."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.achievements import ACHIEVEMENTS, Feat
from bot.domain.days import Streak, streak_of_wins
from bot.domain.game_record import GameRecord
from bot.domain.records import Kind, Outcome, Totals
from bot.services import version_1
from bot.services.game import ladder
from bot.services.social import challenge_places, leaderboards
from bot.storage import channels, games, player_stats
from bot.storage.database import Connection
from engine import Scoring
from engine.scoring import VEGAS_STAKE


async def finish(connection: Connection, record: GameRecord, now: float) -> GameRecord:
    """End `record` as it stands. The caller holds the player's lock.

    The save fails unless the game is as it was loaded, so no game is counted twice.
    """
    outcome = Outcome.WON if record.board.won else Outcome.LOST
    record = replace(record, outcome=outcome, finished_at=now, plan=())
    if record.kind is Kind.TOGETHER:
        return await games.save(connection, await _count_for_channel(connection, record))
    if record.kind.in_stats:
        await _settle_expired(connection, record, now)
        record = await _count(connection, record, now)
    await challenge_places.post_attempt(connection, record)
    return await games.save(connection, record)


async def take_stake(connection: Connection, record: GameRecord) -> None:
    """A Vegas game is paid for at the deal, so that walking away from it saves nothing."""
    if record.rules.scoring is Scoring.VEGAS:
        totals = (await _totals(connection, record))[record.rules.draw, Scoring.VEGAS]
        paid = replace(totals, bankroll=totals.bankroll - VEGAS_STAKE)
        await player_stats.save_totals(connection, record.player_id, paid)
        await leaderboards.post_stake(connection, record)


def has_expired(record: GameRecord, now: float) -> bool:
    """Whether it is a daily, a challenge or a race that was left unfinished past its close."""
    return record.kind.closes and not record.outcome and now >= record.secret_until


def closed(record: GameRecord, *, play_out: bool = False) -> GameRecord:
    """An expired game as it ends: won if Auto-complete is to `play_out` the rest, or else lost."""
    at = record.secret_until
    ended = replace(record, outcome=Outcome.LOST, finished_at=at, seconds=record.clock(at), plan=())
    if play_out:
        return replace(ended, outcome=Outcome.WON, game=record.game.play(record.plan), acted_at=at)
    return ended


async def expire(connection: Connection, record: GameRecord, now: float) -> GameRecord:
    """End a game that `has_expired`. The caller holds the player's lock."""
    if record.kind is Kind.RACE:  # Its race may be ending it too, and takes no player's lock.
        latest = await games.get_once_settled(connection, record.id) or record
        return latest if latest.outcome else await games.save(connection, closed(latest))
    keeps_its_order = record.day and await version_1.ranks_by_score(connection, record.day)
    record = closed(record, play_out=record.can_finish and not keeps_its_order)
    await challenge_places.post_attempt(connection, record)
    return await games.save(connection, await _count(connection, record, now))


async def _settle_expired(connection: Connection, ending: GameRecord, now: float) -> None:
    """A daily that was walked away from breaks the streak before a later game extends it."""
    for other in await games.unfinished(connection, ending.player_id):
        if other.id != ending.id and has_expired(other, now):
            await expire(connection, other, now)


async def _count(connection: Connection, record: GameRecord, now: float) -> GameRecord:
    # Giving up a daily ends the streak, even if it was only looked at.
    streak = await _count_streak(connection, record)
    if not record.counted:
        return record
    player, rules = record.player_id, (record.rules.draw, record.rules.scoring)
    totals = await _totals(connection, record)
    totals[rules] = _with(totals[rules], record)
    await player_stats.save_totals(connection, player, totals[rules])
    await leaderboards.post_result(connection, record, totals[rules])
    record = await ladder.count(connection, record)
    feat = Feat(record, list(totals.values()), streak.length)
    held = await player_stats.achievements_of(connection, player)
    earned = [key for key, goal in ACHIEVEMENTS.items() if key not in held and goal.earned_by(feat)]
    await player_stats.award(connection, player, earned, now)
    return replace(record, earned=tuple(earned))


async def _count_for_channel(connection: Connection, record: GameRecord) -> GameRecord:
    if not record.touched:
        return record
    channel = await channels.get(connection, record.player_id)
    await channels.save(connection, replace(channel, run=channel.run + 1 if record.won else 0))
    return await ladder.count(connection, record)


async def _count_streak(connection: Connection, record: GameRecord) -> Streak:
    """If `record` is a daily, the player's run of dailies won, now that it has ended."""
    if record.kind is not Kind.DAILY or not record.day:
        return Streak()
    dailies = await player_stats.dailies_of(connection, record.player_id)
    outcomes = {day: played.outcome for day, played in dailies.items()}
    streak = streak_of_wins(outcomes | {record.day: record.outcome})
    if record.won or (streak.best and not streak.length):
        await leaderboards.post_streak(connection, record, streak)
    return streak


async def _totals(connection: Connection, record: GameRecord) -> dict[tuple[int, Scoring], Totals]:
    """All of the player's totals, with empty ones for this game's rules if it is their first."""
    stored = await player_stats.totals_of(connection, record.player_id)
    return {
        (t.draw, t.scoring): t for t in (Totals(record.rules.draw, record.rules.scoring), *stored)
    }


def _with(totals: Totals, record: GameRecord) -> Totals:
    if totals.scoring is Scoring.VEGAS:
        totals = replace(totals, bankroll=totals.bankroll + record.total + VEGAS_STAKE)
    streak = totals.streak + 1 if record.won else 0
    totals = replace(
        totals,
        played=totals.played + 1,
        won=totals.won + record.won,
        streak=streak,
        best_streak=max(totals.best_streak, streak),
    )
    if not record.won or record.helped or not record.kind.in_records:
        return totals
    seconds, moves = int(record.seconds), record.game.moves
    return replace(
        totals,
        best_time=seconds if totals.best_time is None else min(totals.best_time, seconds),
        best_score=max(totals.best_score or 0, record.total),
        fewest_moves=min(totals.fewest_moves or moves, moves),
    )
