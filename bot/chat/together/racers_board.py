"""A racer's private message. It waits for the start, and then turns into their board."""

from __future__ import annotations

from dataclasses import replace

import discord

from bot.chat import wording
from bot.chat.game.board import Showing, board_screen
from bot.chat.game.controls import Controls
from bot.chat.live import CardState
from bot.chat.screen import Audience, Button, Screen, Style
from bot.chat.together import race_card
from bot.chat.together.routes import LeaveRace, RaceInBrowser, ShowRaceBoard
from bot.domain.game_view import GameView
from bot.domain.live_cards import LiveCard
from bot.domain.race_card import RaceCard
from bot.domain.races import Phase
from bot.locales import reader_for
from bot.presenters import labels, races
from bot.presenters.notes import Arrival
from bot.services.app import App
from bot.services.together import race_cards, race_games
from bot.services.together.lobbies import RaceRefusal
from engine.language import reading_as, say


async def as_it_stands(app: App, _client: discord.Client, live: LiveCard) -> CardState:
    player_id, race_id = live.subject_id, live.topic_id
    card, racer = (
        await race_cards.recent(app, race_id),
        await race_games.racer(app, player_id, race_id),
    )
    if not (card and racer):
        with reading_as(reader_for(card.language if card else None)):
            return CardState(Screen(wording.told(RaceRefusal.NOT_IN_IT())), is_final=True)
    player, entry, name = racer
    audience = Audience(player, entry.locale)
    with reading_as(audience.reader):
        if card.phase is Phase.GATHERING:
            return CardState(waiting(app, card), card.starts_at or card.ends_by)
        found = await race_games.enter(app, player_id, race_id)
        if found is None or found.game.outcome:
            return CardState(over(card), is_final=True)
        showing = Showing(wording.told(Arrival.RACE_IS_ON()))
        board = board_screen(name, Controls(player, found.game), showing)
        return CardState(
            replace(_with_line(board, card, found.game), audience=audience), is_final=True
        )


def waiting(app: App, card: RaceCard) -> Screen:
    lines = [
        race_card.title(card),
        say("You are in. Your board will appear in this message, which only you can see."),
        race_card.when_it_starts(card),
        "-# " + say("Any other game of yours waits until you are back."),
    ]
    buttons = [
        Button(say(labels.MY_BOARD), ShowRaceBoard(card.id), Style.BLUE),
        Button(say("Leave"), LeaveRace(card.id)),
    ]
    if app.table_url:
        buttons.append(Button(say(labels.IN_BROWSER), RaceInBrowser()))
    return Screen("\n".join(lines), [buttons])


def over(card: RaceCard | None) -> Screen:
    if card and card.phase is Phase.CALLED_OFF:
        return Screen(say("Called off, as a race needs two."))
    return Screen(wording.told(RaceRefusal.OVER()))


async def with_rival(app: App, screen: Screen, game: GameView) -> Screen:
    """A racer's board, with a line on the race. On a phone, its card has scrolled out of sight."""
    card = await race_cards.recent(app, game.race_id) if game.race_id else None
    return _with_line(screen, card, game) if card else screen


def _with_line(screen: Screen, card: RaceCard, game: GameView) -> Screen:
    ends = say("Ends {when}", when=wording.moment(card.ends_by))
    parts = filter(None, [races.rival(card, game.player_id, wording.name), ends])
    return replace(screen, text=f"{screen.text}\n-# 🏁 {' · '.join(parts)}")
