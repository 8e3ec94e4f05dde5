"""Where a finished daily leaves its player."""

from bot.chat.request import Request
from bot.domain.game_view import GameView
from bot.services import leaderboards, stats
from renderer.words import say, say_n


async def standing_lines(request: Request, game: GameView) -> list[str]:
    """Their place here and their streaks, in plain text."""
    assert game.day
    app, lines, running = request.app, [], []
    if own := await leaderboards.place_on_day(
        app, request.visitor.guild_id, game.day, game.player_id
    ):
        lines.append(
            say("Place {place} of {players} in this server", place=own.place, players=own.players)
        )
    streaks, now = await stats.streaks(app, game.player_id), app.clock()
    won, played = streaks.won.at(now), streaks.played.at(now)
    if won:
        running.append(say_n("🔥 {n} daily won in a row", "🔥 {n} dailies won in a row", won))
    if played > won:
        running.append(say_n("📅 {n} day played in a row", "📅 {n} days played in a row", played))
    return lines + running
