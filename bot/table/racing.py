"""A race at the table. The server cannot call the page, so it says when to ask again."""

from __future__ import annotations

from bot.domain.game_view import GameView
from bot.domain.races import Phase
from bot.presenters import races
from bot.services.app import App
from bot.services.together import race_cards, race_games
from bot.table.replies import Json
from engine.language import say
from engine.language.figures import clock

_SECONDS_BETWEEN_LOOKS = 3


async def race_json(app: App, game: GameView) -> Json | None:
    """For the race that `game` is in, or that its player is waiting for. None once it is over."""
    race_id = game.race_id if game.is_secret else None
    race_id = race_id or await race_games.awaited(app, game.player_id)
    card = await race_cards.recent(app, race_id) if race_id else None
    if card is None or card.phase not in (Phase.GATHERING, Phase.RUNNING):
        return None
    now, again = app.clock(), float(_SECONDS_BETWEEN_LOOKS)
    if card.phase is Phase.RUNNING:
        time_left = say("{time} left", time=clock(max(card.ends_by - now, 0)))
        line = f"{time_left} · {races.rival(card, game.player_id)}"
    elif card.starts_at:
        left = max(card.starts_at - now, 0)
        line, again = say("Your race starts in {time}", time=clock(left + 0.99)), min(left, 1)
    else:
        line = say("Your race is waiting for a second player")
    return {"line": line, "lookAgainIn": again}
