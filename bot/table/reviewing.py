"""A finished game's review at the table, where "Find a better move" is answered by dragging."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress

from bot.domain.records import Player
from bot.presenters import reviews as words
from bot.presenters.review_graph import graph_of
from bot.runtime.drawing import Drawing
from bot.runtime.drawing_process import DrawingFailed
from bot.services.account import visitors
from bot.services.account.table_sessions import Session
from bot.services.app import App
from bot.services.help import reviews
from bot.services.help.reviews import GameReview
from bot.table import commands
from bot.table.languages import time_from_now, word_for_player
from bot.table.replies import Json, Reply
from bot.table.views import felt_json
from engine import Move
from engine.knowledge import Knowledge, shown_by
from engine.language import say
from engine.moves import DRAW, Line
from engine.play.plans import first_tap
from engine.review.findings import Moment
from engine.review.tries import Grade, Try, is_a_question, options_at
from renderer.looks import Look, Theme
from renderer.requests import OddsPicture, describe


async def overview(app: App, drawing: Drawing, session: Session, game_id: int) -> Reply:
    player, review = await _load(app, session, game_id)
    game, found = review.game, review.found
    closes = time_from_now(game.secret_until - app.clock()) if game.is_secret else ""
    graph = graph_of(game, found, None)
    shown = {
        "lines": _marked_up(words.overview(review, closes)),
        "graph": graph and await _graph_json(drawing, graph, player),
        "firstMoment": found.moments[0].index if found.moments else None,
    }
    return Reply(player, game, review=shown)


async def lesson(app: App, session: Session, command: commands.MomentCommand) -> Reply:
    """One moment of the review: its question, or else its answer."""
    player, review = await _load(app, session, command.game)
    game, moment = review.game, review.moment_near(command.after)
    if moment is None:
        return Reply(player, game)
    if command.answer or not is_a_question(moment, game.goal):
        return Reply(player, game, lesson=_lesson_json(review, moment, words.answer(game, moment)))
    lines = [*words.question(game, moment)]
    if command.tried is None:
        lines.append("-# " + say("Make it on the table. You may draw first."))
    elif tried := await _judge(app, player, review, moment, Move.parse(command.tried)):
        found = tried.moves if tried.grade is Grade.BEST else ()
        answer = _lesson_json(review, moment, words.answer(game, moment, tried), found=found)
        return Reply(player, game, lesson=answer)
    elif command.tried == str(moment.played[-1]):
        lines.append(say("That is the move that you played. Try another."))
    else:
        lines.append(say("That only puts the choice off. Try another move."))
    return Reply(player, game, lesson=_lesson_json(review, moment, lines, is_open=True))


async def _load(app: App, session: Session, game_id: int) -> tuple[Player, GameReview]:
    player = await visitors.enrol(app, session.visitor)
    word_for_player(session, player)
    return player, await reviews.review(app, session.visitor, game_id)


async def _judge(
    app: App, player: Player, review: GameReview, moment: Moment, move: Move
) -> Try | None:
    """As the option that ends in `move`, however many draws the player took to reach it."""
    line = next((each for each in options_at(moment, review.game.goal) if each[-1] == move), ())
    return await reviews.judge_try(app, player.id, review, moment.index, line)


def _lesson_json(
    review: GameReview,
    moment: Moment,
    lines: Iterable[str],
    *,
    is_open: bool = False,
    found: Line = (),
) -> Json:
    """`found` is the player's own try, if that is the move to mark."""
    game, moments = review.game, review.found.moments
    order = [None, *(each.index for each in moments), None]
    at = order.index(moment.index)
    stops, goes_round_to = (
        _along_the_stock(moment.knowledge) if is_open else ([moment.knowledge], None)
    )
    better = () if is_open else found or first_tap(moment.knowledge, moment.better)
    return {
        "lines": _marked_up([words.place_among(moments, moment), *lines]),
        "after": moment.index,
        "previous": order[at - 1],
        "next": order[at + 1],
        "isOpen": is_open,
        "stops": [felt_json(stop, stop.imagined(), ranked=game.kind.ranked) for stop in stops],
        "goesRoundTo": goes_round_to,
        "mistake": list(map(str, moment.played if moment.is_mistake else ())),
        "better": list(map(str, better)),
        "tryFrom": "" if is_open or game.is_secret else words.try_from_label(moment),
    }


def _along_the_stock(knowledge: Knowledge) -> tuple[list[Knowledge], int | None]:
    """The position and each that drawing leads to, short of an unseen card.

    If drawing goes round instead, this also gives the stop that it comes back to.
    """
    board, seen = knowledge.imagined(), knowledge.seen
    by_waste = {len(board.waste): knowledge}
    while board.can_draw and not shown_by(board := board.play(DRAW)) & ~seen:
        if len(board.waste) in by_waste:
            return list(by_waste.values()), list(by_waste).index(len(board.waste))
        by_waste[len(board.waste)] = Knowledge.of(board, seen)
    return list(by_waste.values()), None


async def _graph_json(drawing: Drawing, graph: OddsPicture, player: Player) -> Json:
    """One that cannot be drawn is left to its description."""
    look, address = Look(Theme(player.theme), player.four_colour), ""
    with suppress(DrawingFailed):
        address = "data:image/png;base64," + b64encode(await drawing.draw(graph, look)).decode()
    return {"address": address, "description": describe(graph, look)}


def _marked_up(lines: Iterable[str]) -> list[Json]:
    """The presenters' marks, as values. Every second part of a line is bold."""
    return [
        {"isSmall": line.startswith("-# "), "parts": line.removeprefix("-# ").split("**")}
        for line in lines
        if line
    ]
