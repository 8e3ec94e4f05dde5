"""A game's review: an overview with a graph of the game, and the moments to step through.

It is always private, as it shows a deal that others may have yet to play.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.chat import wording
from bot.chat.game.postgame import solver_replay
from bot.chat.game.routes import (
    RetrySlip,
    Review,
    ReviewMoment,
    ReviewOverview,
    ReviewQuestion,
    ReviewTry,
    TryFrom,
)
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Menu, Row, Screen, Style
from bot.domain.game_view import GameView
from bot.presenters import reviews as words
from bot.presenters.review_graph import graph_of
from bot.services.help import reviews
from bot.services.help.reviews import GameReview
from engine.language import say
from engine.play.plans import first_tap
from engine.review.findings import Moment
from engine.review.tries import Try, is_a_question, options_at
from renderer.board.marks import Marks
from renderer.requests import BoardPicture

_MOST_BUTTONS = 4
"""More moves than this are offered in a menu."""


async def show(request: Request, game_id: int | None = None) -> Screen:
    return replace(_overview(await _review(request, game_id)), fresh=True)


@handles(Review)
async def review_pressed(request: Request, route: Review) -> Screen:
    return await show(request, route.game)


@handles(ReviewOverview)
async def back_to_overview(request: Request, route: ReviewOverview) -> Screen:
    return _overview(await _review(request, route.game), ringed=route.moves)


@handles(ReviewQuestion)
async def ask(request: Request, route: ReviewQuestion) -> Screen:
    return _question(await _review(request, route.game), route.moves)


@handles(RetrySlip)
async def ask_afresh(request: Request, route: RetrySlip) -> Screen:
    return replace(_question(await _review(request, route.game), route.moves), fresh=True)


@handles(ReviewTry)
async def try_a_move(request: Request, route: ReviewTry) -> Screen:
    review = await _review(request, route.game)
    tried = await reviews.judge_try(
        request.app, request.visitor.id, review, route.moves, route.tried
    )
    return _answer(review, route.moves, tried) if tried else _question(review, route.moves)


@handles(ReviewMoment)
async def tell_the_answer(request: Request, route: ReviewMoment) -> Screen:
    return _answer(await _review(request, route.game), route.moves)


async def _review(request: Request, game_id: int | None) -> GameReview:
    await request.viewer()
    return await reviews.review(request.app, request.visitor, game_id)


def _overview(review: GameReview, ringed: int | None = None) -> Screen:
    game, found = review.game, review.found
    lines = words.overview(review, wording.moment(game.secret_until))
    buttons = []
    if found.moments:
        first = ReviewQuestion(game.id, found.moments[0].index)
        buttons.append(Button(say(words.STEP_THROUGH), first, Style.BLUE))
    if found.winnable and not game.is_secret:
        buttons.append(solver_replay(game))
    return Screen("\n".join(lines), [buttons] if buttons else [], graph_of(game, found, ringed))


def _question(review: GameReview, moves: int) -> Screen:
    game, moment = review.game, review.moment_near(moves)
    if not (moment and is_a_question(moment, game.goal)):
        return _answer(review, moves)
    show_me = Button(say(words.SHOW_ME), ReviewMoment(game.id, moment.index))
    rows = [_moves_to_try(game, moment), [show_me]]
    marks = Marks(mistake=moment.played)
    return _moment_screen(review, moment, words.question(game, moment), rows, marks)


def _moves_to_try(game: GameView, moment: Moment) -> Row:
    options = [
        (words.line_name(game, moment, moves), ReviewTry(game.id, moment.index, moves))
        for moves in options_at(moment, game.goal)
    ]
    if len(options) > _MOST_BUTTONS:
        return Menu(say("Choose a move"), options)
    return [Button(label, route, Style.BLUE) for label, route in options]


def _answer(review: GameReview, moves: int, tried: Try | None = None) -> Screen:
    game, moment = review.game, review.moment_near(moves)
    if not moment:
        return _overview(review)
    label = words.try_from_label(moment)
    style = Style.GREY if moment.is_lost else Style.GREEN
    rows = [] if game.is_secret else [[Button(label, TryFrom(game.id, moment.index), style)]]
    better = first_tap(moment.knowledge, moment.better)
    marks = Marks(hint=better, mistake=moment.played if moment.is_mistake else None)
    return _moment_screen(review, moment, words.answer(game, moment, tried), rows, marks)


def _moment_screen(
    review: GameReview, moment: Moment, lines: Iterable[str], rows: Sequence[Row], marks: Marks
) -> Screen:
    game, moments = review.game, review.found.moments
    at = moments.index(moment)

    def towards(label: str, other: int) -> Button:
        exists = 0 <= other < len(moments)
        route = ReviewQuestion(game.id, moments[other].index if exists else -1 - max(other, 0))
        return Button(label, route, enabled=exists)

    overview = Button(say(words.OVERVIEW), ReviewOverview(game.id, moment.index))
    steps = [towards(say(words.PREVIOUS), at - 1), towards(say(words.NEXT), at + 1), overview]
    text = "\n".join([words.place_among(moments, moment), *lines])
    return Screen(text, [steps, *rows], BoardPicture(moment.knowledge, marks))
