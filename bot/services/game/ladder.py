"""Which games count for a player's level, and counting them."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.ladder import Ladder, LevelChange
from bot.domain.records import Kind, Options, Player, Tier
from bot.services.app import App
from bot.services.social import leaderboards
from bot.storage import ladders
from bot.storage.database import Connection


async def for_next_deal(
    app: App, player: Player, options: Options, over: GameRecord | None
) -> Ladder | None:
    """The player's ladder once `over` is given up. None if the deal is not to count for it."""
    if player.easy_deals or options.rules.passes or options.difficulty or not options.winnable:
        return None
    async with app.db.read() as connection:
        ladder = await ladders.get(connection, player.id, options.rules.draw)
    if over and over.touched and over.ladder_points is not None and over.rules.draw == ladder.draw:
        ladder = ladder.after(won=False, tier=over.tier)
    # Only the first level can be dealt without the solver, and an easy game is better than none.
    return None if app.solver.has_failed and ladder.level > 1 else ladder


async def count(connection: Connection, record: GameRecord) -> GameRecord:
    """For a game that has just ended after being played. The caller holds the player's lock."""
    if record.ladder_points is None:
        return record
    player = record.player_id
    before = await ladders.get(connection, player, record.rules.draw)
    after = before.after(won=record.won, tier=record.tier)
    await ladders.save(connection, player, after)
    # Posting the same points again would lose them a tie that they had won.
    if after.points != before.points and record.kind is not Kind.TOGETHER:
        await leaderboards.post_level(connection, record, after.points)
    first_fall = after.points < before.points and not await ladders.has_fallen(connection, player)
    return replace(record, level_change=LevelChange(before.points, after.points, first_fall))


async def holding_back(app: App, game: GameView) -> int:
    """The retried wins still to be made up for, if they kept this clean win from the next level."""
    change = game.level_change
    if not (change and change.is_nearly_there and game.won and game.tier is Tier.CLEAN):
        return 0
    async with app.db.read() as connection:
        return (await ladders.get(connection, game.player_id, game.rules.draw)).retries_to_make_up
