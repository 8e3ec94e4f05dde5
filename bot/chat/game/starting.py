"""Getting a game in front of a player."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.board import status
from bot.chat.game.turn import Turn
from bot.chat.request import Request
from bot.chat.screen import Button, Screen, Style, component_id, notice
from bot.domain.records import Kind, Options, Player
from bot.services import dealing, visitors
from engine import Rules, Scoring
from engine.rules import Difficulty


async def play(request: Request) -> Screen:
    player, record = await request.seat()
    if record is None or record.outcome:
        record = next(iter(await visitors.open_games(request.app, player.id)), None)
    if record is None:
        return await deal(request, player, player.options)
    await visitors.make_current(request.app, player, record)
    return await Turn(request, player, record).show_fresh()


async def resume(request: Request, game_id: str) -> Screen:
    player, record = await request.seat(int(game_id))
    if record is None or record.player_id != player.id or record.outcome:
        return await play(request)
    await visitors.make_current(request.app, player, record)
    return await Turn(request, player, record).show_fresh()


async def new(request: Request, options: Options, number: int | None) -> Screen:
    return await deal(request, await request.player(), options, number)


async def again(turn: Turn) -> Screen:
    return await deal(turn.request, turn.player, turn.player.options)


async def after_game(turn: Turn) -> Screen:
    """A finished game's button stays live, and a second press must not deal, and charge, again."""
    for record in await visitors.open_games(turn.app, turn.player.id):
        if record.kind is Kind.CASUAL and not record.touched:
            return await resume(turn.request, str(record.id))
    return await again(turn)


async def confirmed(request: Request, give_up: str, number: str, *parts: str) -> Screen:
    player, old = await request.seat(int(give_up))
    if old is None or old.outcome:  # A second press, or the game has ended since.
        return await play(request)
    options = _decode(*parts)
    screen = await deal(request, player, options, int(number) if number else None, old.id)
    return replace(
        screen, retire=Screen("You gave up that game. /solitaire review looks back on it.")
    )


async def deal(
    request: Request,
    player: Player,
    options: Options,
    number: int | None = None,
    give_up: int | None = None,
) -> Screen:
    try:
        record, old = await dealing.new_game(request.app, player, options, number, give_up)
    except dealing.GameInProgress as held:
        confirm = component_id("deal", held.record.id, number or "", *_encode(options))
        return notice(
            "You have an unfinished game, and dealing over it counts as a loss.\n"
            f"-# {held.record.rules} · {status(held.record, request.app.clock())}",
            Button("Give it up and deal", confirm, Style.RED),
            Button("Keep playing", component_id("resume", held.record.id), Style.BLUE),
        )
    note = "New deal, proved winnable." if record.proved else "New deal. It may not be winnable."
    if old and old.rules.scoring is Scoring.VEGAS:
        note += f" Your last game ended at {wording.dollars(old.total)}."
    if player.game_id is None:
        note += " Tap a move below, or Draw. More has help and settings."
    return await Turn(request, player, record).show_fresh(note)


def _encode(options: Options) -> tuple[object, ...]:
    """As parts of a button's id."""
    rules, grade = options.rules, options.difficulty or ""
    return (
        rules.draw,
        rules.passes,
        rules.scoring,
        int(options.winnable),
        grade,
        int(options.private),
    )


def _decode(
    draw: str, passes: str, scoring: str, winnable: str, grade: str, private: str
) -> Options:
    rules = Rules(int(draw), int(passes), Scoring(scoring))
    return Options(rules, winnable == "1", Difficulty(grade) if grade else None, private == "1")
