"""A game's review: an overview with the odds over the game, and the moments to step through.

It is always private, as it shows a deal that others may have yet to play.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bot.chat import wording
from bot.chat.game.postgame import solver_replay
from bot.chat.game.ranking import line_name
from bot.chat.game.routes import Review, ReviewMoment, ReviewOverview, TryFrom
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style
from bot.domain.game_view import GameView
from bot.domain.records import Tier
from bot.presenters import facts
from bot.services.help import reviews
from engine import Scoring
from engine.language import number, percent, say, say_n
from engine.language.figures import odds
from engine.review.findings import Account, Analysis, Lesson, Moment
from engine.review.turning_point import Finding
from renderer.board.marks import Marks
from renderer.requests import BoardPicture, Decision, OddsPicture

_LEAST_BAD_LUCK = 0.15


async def show(request: Request, game_id: int | None = None) -> Screen:
    return replace(_overview(*await _analysis(request, game_id)), fresh=True)


@handles(Review)
async def review_pressed(request: Request, route: Review) -> Screen:
    return await show(request, route.game)


@handles(ReviewOverview)
async def back_to_overview(request: Request, route: ReviewOverview) -> Screen:
    return _overview(*await _analysis(request, route.game), ringed=route.moves)


@handles(ReviewMoment)
async def step(request: Request, route: ReviewMoment) -> Screen:
    game, found = await _analysis(request, route.game)
    if not found.moments:
        return _overview(game, found)
    # After a restart the analysis is made again, and a busy machine may pick other moments.
    nearest = min(found.moments, key=lambda moment: abs(moment.index - route.moves))
    return _moment_screen(game, found, found.moments.index(nearest))


async def _analysis(request: Request, game_id: int | None) -> tuple[GameView, Analysis]:
    await request.viewer()
    return await reviews.review(request.app, request.visitor, game_id)


def _overview(game: GameView, found: Analysis, ringed: int | None = None) -> Screen:
    parts = [facts.rules(game.rules)]
    if game.number:
        parts.append(facts.deal_number(game.number))
    lines = ["-# " + " · ".join(parts), say("**Review**"), *_verdict(found), *_accuracy(found)]
    for place, moment in enumerate(found.moments, 1):
        lines.append(f"**{place}** · {_headline(game, moment)}")
    lines += _worst_luck(found)
    if game.tier is Tier.HELPED and any(each.is_mistake for each in found.decisions):
        lines.append("-# " + say("A hint that looked at hidden cards may count as a mistake here."))
    if game.is_secret:
        when = wording.moment(game.secret_until)
        lines.append(
            "-# "
            + say(
                "Others can still be ranked on this deal. "
                "The solver's findings, and practice on it, come {when}.",
                when=when,
            )
        )
    if found.account:
        lines += ["", *_account(game, found.account)]

    buttons = []
    if found.moments:
        first = ReviewMoment(game.id, found.moments[0].index)
        # Translators: A button that shows the game's key positions one by one.
        buttons.append(Button(say("Step through"), first, Style.BLUE))
    if found.winnable and not game.is_secret:
        buttons.append(solver_replay(game))
    return Screen("\n".join(lines), [buttons] if buttons else [], _odds_picture(found, ringed))


def _odds_picture(found: Analysis, ringed: int | None) -> OddsPicture | None:
    if not found.decisions:
        return None
    decisions = [Decision(each.choice.index, each.best, each.taken) for each in found.decisions]
    by_move = {decision.move: at for at, decision in enumerate(decisions)}
    worst = [by_move[moment.index] for moment in found.moments if moment.index in by_move]
    return OddsPicture(
        decisions, found.final, worst, None if ringed is None else by_move.get(ringed)
    )


def _verdict(found: Analysis) -> Iterator[str]:
    lessons = {moment.lesson: moment.index + 1 for moment in found.moments}
    if found.finding is Finding.NEVER_WINNABLE:
        yield say("This deal could not be won by any play. It was not your fault.")
    elif found.finding is Finding.STILL_WINNABLE:
        yield say("You could still have won from where you stopped.")
    elif move := lessons.get(Lesson.LOSING_MISTAKE):
        yield say("The deal could be won, and a mistake at move {number} lost it.", number=move)
    elif move := lessons.get(Lesson.BAD_LUCK):
        yield say(
            "The deal could be won until move {number}. That was bad luck: "
            "the move was sound on the cards you had seen.",
            number=move,
        )
    elif found.finding and found.winnable:
        yield say("The deal could be won, but I could not tell in time where it was lost.")
    elif found.finding:
        yield say("I could not tell in time whether this deal can be won.")


def _accuracy(found: Analysis) -> Iterator[str]:
    mattered = [decision for decision in found.decisions if decision.mattered]
    if mattered:
        sound = sum(not decision.is_mistake for decision in mattered)
        # Translators: {n} decisions could have gone wrong, and the player got {sound} right.
        yield say_n(
            "Accuracy **{share}**: no mistake in {sound} of {n} decision that mattered.",
            "Accuracy **{share}**: no mistake in {sound} of {n} decisions that mattered.",
            len(mattered),
            share=percent(sound / len(mattered)),
            sound=sound,
        )
    elif found.decisions:
        yield say("None of your decisions made much difference to your chance.")


def _headline(game: GameView, moment: Moment) -> str:
    if moment.lesson is Lesson.GAVE_UP:
        return say("Where you stopped")
    move, played = moment.index + 1, line_name(game, moment.knowledge, moment.played)
    if moment.lesson is Lesson.BAD_LUCK:
        return say("Move {number}, {played}: bad luck", number=move, played=played)
    return say(
        # Translators: A mistake, and the chance of winning before and after it.
        "Move {number}, {played}: from {best} to {taken}",
        number=move,
        played=played,
        best=odds(moment.best),
        taken=odds(moment.taken),
    )


def _worst_luck(found: Analysis) -> Iterator[str]:
    worst = max(found.decisions, key=lambda each: each.taken - each.after, default=None)
    if worst and worst.taken - worst.after >= _LEAST_BAD_LUCK:
        yield "-# " + say(
            "Worst luck: the card shown by move {number} cut your chance from {before} to {after}.",
            number=worst.choice.index + len(worst.choice.moves),
            before=odds(worst.taken),
            after=odds(worst.after),
        )


def _account(game: GameView, account: Account) -> Iterator[str]:
    yield say_n("You won in **{n} move**.", "You won in **{n} moves**.", game.moves)
    if game.par:
        yield say("Par is {moves}.", moves=game.par)
    elif account.par:
        yield say_n(
            "Seeing every card, the solver takes {n} move.",
            "Seeing every card, the solver takes {n} moves.",
            account.par,
        )
    recycles = game.knowledge.pass_number - 1
    yield say("Recycles: {recycles}. Undos: {undos}.", recycles=recycles, undos=game.undos)
    if game.rules.scoring is Scoring.VEGAS:
        total = wording.dollars(game.total)
        yield say("52 cards home at $5, less the $52 stake: **{dollars}**", dollars=total)
        return
    sources = [(wording.told(source), points) for source, points in account.points]
    for name, points in [*sources, (say("Time bonus"), game.bonus)]:
        yield f"- {name}: {'+' if points > 0 else ''}{number(points)}"
    yield say("**Total {total}**", total=game.total)


def _moment_screen(game: GameView, found: Analysis, at: int) -> Screen:
    moment, moments = found.moments[at], found.moments
    place = say("Review: {place} of {count}", place=at + 1, count=len(moments))
    text = "\n".join([f"-# {place}", *_lesson(game, moment)])

    def towards(label: str, other: int) -> Button:
        exists = 0 <= other < len(moments)
        route = ReviewMoment(game.id, moments[other].index if exists else -1 - max(other, 0))
        return Button(label, route, enabled=exists)

    overview = Button(say("Overview"), ReviewOverview(game.id, moment.index))
    steps = [towards(say("Previous"), at - 1), towards(say("Next"), at + 1), overview]
    again = Button(say("Try from here"), TryFrom(game.id, moment.index), Style.GREEN)
    marks = Marks(hint=moment.better, mistake=moment.played or None)
    return Screen(
        text, [steps] if game.is_secret else [steps, [again]], BoardPicture(moment.knowledge, marks)
    )


def _lesson(game: GameView, moment: Moment) -> Iterator[str]:
    better, move = line_name(game, moment.knowledge, moment.better), moment.index + 1
    if moment.lesson is Lesson.GAVE_UP:
        yield say("**You could still have won**, starting with “{better}”.", better=better)
        yield "-# " + say(
            "On the cards you had seen, your chance was {odds}.", odds=odds(moment.best)
        )
        return
    played = line_name(game, moment.knowledge, moment.played)
    if moment.lesson is Lesson.BAD_LUCK:
        yield say("**Move {number}: bad luck**", number=move)
        yield say(
            "You played “{played}”, which was sound on the cards you had seen. "
            "As the hidden cards lay, it lost the game, and “{better}” would have won.",
            played=played,
            better=better,
        )
        return
    if moment.lesson is Lesson.LOSING_MISTAKE:
        yield say("**Move {number}: the mistake that lost the game**", number=move)
    else:
        yield say("**Move {number}: a mistake**", number=move)
    yield say("You played “{played}”: **{odds}** to win.", played=played, odds=odds(moment.taken))
    yield say("Better was “{better}”: **{odds}** to win.", better=better, odds=odds(moment.best))
    if moment.reason:
        yield f"-# {wording.told(moment.reason)}"
