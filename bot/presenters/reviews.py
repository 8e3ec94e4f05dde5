"""A game's review in words: its overview, and each moment's question and answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from bot.domain.game_view import GameView
from bot.presenters import facts, forecasts, ideas
from bot.services.help.reviews import GameReview
from engine.language import dollars, number, percent, say, say_n, tell
from engine.messages import later
from engine.moves import Line
from engine.play.advice import Forecast
from engine.play.goals import Goal
from engine.play.narration import tap_name
from engine.review.findings import Analysis, Event, Moment
from engine.review.tries import Grade, Try
from engine.review.turning_point import Finding

_GRADES = {
    Grade.BEST: later("**You found it.** “{tried}” is the coach's play."),
    Grade.AS_GOOD: later("**Good.** “{tried}” is as good as the coach's play."),
    Grade.BETTER: later("**Better, but not the best.** “{tried}”: **{figure}**"),
    Grade.NO_BETTER: later("**No better.** “{tried}”: **{figure}**"),
}

# Translators: A button that shows the game's key positions one by one.
STEP_THROUGH = later("Step through")
# Translators: A button that gives the answer to "Find a better move".
SHOW_ME = later("Show me")
OVERVIEW, PREVIOUS, NEXT = later("Overview"), later("Previous"), later("Next")

_END_OF_LIST = ""
"""Without a blank line, markdown joins what follows a list to its last item."""


def overview(review: GameReview, secret_until: str) -> list[str]:
    """`secret_until` says when the deal stops being secret, as in "in 5 hours"."""
    game, found = review.game, review.found
    parts = [facts.rules(game.rules)]
    if game.number:
        parts.append(facts.deal_number(game.number))
    lines = ["-# " + " · ".join(parts), say("**Review**"), *verdict(found), *accuracy(found)]
    for place, moment in enumerate(found.moments, 1):
        lines.append(f"**{place}** · {headline(game, moment)}")
    small_print = [*remarks(game, found, hints_may_have_looked=review.hints_may_have_looked)]
    if game.is_secret:
        small_print.append(
            say(
                "Others can still be ranked on this deal. "
                "The solver's findings, and practice on it, come {when}.",
                when=secret_until,
            )
        )
    lines += [f"-# {remark}" for remark in small_print]
    if spent := [*account(game, found)]:
        lines += ["", *spent]
    return lines


def verdict(found: Analysis) -> Iterator[str]:
    """What the solver found of a game that was not won."""
    moves = {moment.event: moment.index + 1 for moment in found.moments}
    if found.finding is Finding.NEVER_WINNABLE:
        yield say("This deal could not be won by any play. It was not your fault.")
    elif found.finding is Finding.STILL_WINNABLE:
        yield say("You could still have won from where you stopped.")
    elif move := moves.get(Event.LOSING_MISTAKE):
        yield say("The deal could be won, and a mistake at move {number} lost it.", number=move)
    elif move := moves.get(Event.BAD_LUCK):
        yield say(
            "The deal could be won until move {number}. That was bad luck, not a mistake.",
            number=move,
        )
    elif found.finding and found.winnable:
        yield say("The deal could be won, but I could not tell in time where it was lost.")
    elif found.finding:
        yield say("I could not tell in time whether this deal can be won.")


def accuracy(found: Analysis) -> Iterator[str]:
    if found.accuracy is None:
        yield say("This game had no choice of yours to judge.")
        return
    mistakes = sum(each.is_mistake for each in found.decisions)
    if mistakes:
        yield say_n(
            "Accuracy **{share}**, with {n} mistake.",
            "Accuracy **{share}**, with {n} mistakes.",
            mistakes,
            share=percent(found.accuracy),
        )
    else:
        yield say("Accuracy **{share}**, with no mistake.", share=percent(found.accuracy))


def headline(game: GameView, moment: Moment) -> str:
    """It does not give the better move away."""
    if moment.event is Event.GAVE_UP:
        return say("Where you stopped")
    move, played = moment.index + 1, line_name(game, moment, moment.played)
    if moment.event is Event.BAD_LUCK:
        return say("Move {number}, {played}: bad luck", number=move, played=played)
    return say(
        # Translators: A mistake, and the odds, dollars or moves expected before and after it.
        "Move {number}, {played}: from {best} to {taken}",
        number=move,
        played=played,
        best=_figure(moment, moment.best),
        taken=_figure(moment, moment.taken),
    )


def remarks(game: GameView, found: Analysis, *, hints_may_have_looked: bool) -> Iterator[str]:
    """The small print under the moments."""
    if found.should_have_looked:
        yield say(
            "You played cards before you had seen the whole stock. Looking through it first wins "
            "more games, but your accuracy does not count that."
        )
    if hints_may_have_looked and any(each.is_mistake for each in found.decisions):
        yield say("A hint that looked at hidden cards may count as a mistake here.")
    if not found.decisions:
        return
    if game.goal is Goal.DOLLARS:
        yield say("Expected results are averaged over all the ways the unseen cards could lie.")
    else:
        yield say("A chance is a share of all the ways the unseen cards could lie.")
    if not game.won and (game.level or 1) > 1:
        yield say(
            "The coach wins deals at this level without seeing a hidden card. Choices too close "
            "to be called mistakes still add up."
        )
    elif game.is_kinder_than_most:
        yield say("This deal was picked to be kinder than most, which the figures do not count.")


def account(game: GameView, found: Analysis) -> Iterator[str]:
    """Where the moves, the dollars or a win's points went."""
    rows = [(tell(source), amount) for source, amount in found.account]
    if game.won:
        yield from _length_of_win(game, found)
    if game.goal is Goal.MOVES and rows:
        yield say("Where your moves went:")
        yield from (f"- {name}: {number(moves)}" for name, moves in rows)
        if found.spare_moves:
            yield _END_OF_LIST
            yield say_n(
                "Once you had seen every card, you could have finished {n} move sooner.",
                "Once you had seen every card, you could have finished {n} moves sooner.",
                found.spare_moves,
            )
    elif game.goal is Goal.DOLLARS:
        yield say("Where the dollars went:")
        yield from (f"- {name}: {'+' * (amount > 0)}{dollars(amount)}" for name, amount in rows)
        yield _END_OF_LIST
        yield say_n(
            "{n} card home at $5, less the $52 stake: **{dollars}**",
            "{n} cards home at $5, less the $52 stake: **{dollars}**",
            game.knowledge.cards_home,
            dollars=dollars(game.total),
        )
    elif game.won:
        recycles = game.knowledge.pass_number - 1
        yield say("Recycles: {recycles}. Undos: {undos}.", recycles=recycles, undos=game.undos)
        for name, points in [*rows, (say("Time bonus"), game.bonus)]:
            yield f"- {name}: {'+' * (points > 0)}{number(points)}"
        yield _END_OF_LIST
        yield say("**Total {total}**", total=game.total)


def place_among(moments: Sequence[Moment], moment: Moment) -> str:
    place = moments.index(moment) + 1
    return "-# " + say("Review: {place} of {count}", place=place, count=len(moments))


def try_from_label(moment: Moment) -> str:
    return say("Try from here (cannot be won)") if moment.is_lost else say("Try from here")


def question(game: GameView, moment: Moment) -> Iterator[str]:
    yield _title(moment)
    played = line_name(game, moment, moment.played)
    yield say("You played “{played}”. **Find a better move.**", played=played)


def answer(game: GameView, moment: Moment, tried: Try | None = None) -> Iterator[str]:
    if moment.event is Event.GAVE_UP:
        yield from _could_have_won(game, moment)
        return
    yield _title(moment)
    if moment.event is Event.BAD_LUCK:
        yield from _bad_luck(game, moment)
        return
    if tried:
        name, figure = line_name(game, moment, tried.moves), _figure(moment, tried.forecast)
        yield say(_GRADES[tried.grade], tried=name, figure=figure)
    yield "-# " + forecasts.heading(game.goal)
    played, taken = line_name(game, moment, moment.played), _figure(moment, moment.taken)
    yield say("You played “{played}”: **{figure}**", played=played, figure=taken)
    better, best = line_name(game, moment, moment.better), _figure(moment, moment.best)
    yield say("Better was “{better}”: **{figure}**", better=better, figure=best)
    if moment.lesson:
        yield f"**{ideas.name(moment.lesson.idea)}** {tell(moment.lesson.why)}"
    if moment.is_lost:
        yield "-# " + say("As the hidden cards really lay, no move here could win the game.")


def line_name(game: GameView, moment: Moment, moves: Line) -> str:
    """Every card is named, as the lesson may be about any of them."""
    return tell(tap_name(moment.knowledge.imagined(), moves, ranked=game.kind.ranked))


def _figure(moment: Moment, forecast: Forecast) -> str:
    return forecasts.figure(forecast, moment.index)


def _title(moment: Moment) -> str:
    move = moment.index + 1
    if moment.event is Event.BAD_LUCK:
        return say("**Move {number}: bad luck**", number=move)
    if moment.event is Event.LOSING_MISTAKE:
        return say("**Move {number}: the mistake that lost the game**", number=move)
    return say("**Move {number}: a mistake**", number=move)


def _length_of_win(game: GameView, found: Analysis) -> Iterator[str]:
    yield say_n("You won in **{n} move**.", "You won in **{n} moves**.", game.moves)
    if game.par:
        yield say("Par is {moves}.", moves=game.par)
    elif found.solver_moves:
        yield say_n(
            "Seeing every card, the solver takes {n} move.",
            "Seeing every card, the solver takes {n} moves.",
            found.solver_moves,
        )


def _could_have_won(game: GameView, moment: Moment) -> Iterator[str]:
    if moment.better[-1].card:
        better = line_name(game, moment, moment.better)
        yield say("**You could still have won**, starting with “{better}”.", better=better)
    else:
        yield say("**You could still have won**, by drawing on to cards that you had not seen.")
    yield "-# " + forecasts.heading(game.goal) + f" **{_figure(moment, moment.best)}**"


def _bad_luck(game: GameView, moment: Moment) -> Iterator[str]:
    yield say(
        "“{played}” was no mistake on the cards you had seen. "
        "As the hidden cards lay, it lost the game.",
        played=line_name(game, moment, moment.played),
    )
    card = moment.played[-1].card
    if card and not moment.better[-1].card:
        yield say(
            "A win leaves {card} where it is for now, and draws on to cards that you had not seen.",
            card=card.label,
        )
    else:
        yield say("A win starts with “{better}”.", better=line_name(game, moment, moment.better))
