"""Help with a game in play: hints, whether it can still be won, and the way back."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate

from bot.domain import actions
from bot.domain.actions import Pointer, Question
from bot.domain.game_record import GameRecord
from bot.domain.records import Player
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services.app import App
from bot.services.game import moving
from bot.services.game.change import Change
from bot.services.help import hints
from bot.services.help.hints import Answer
from bot.services.social import daily_deals
from engine import IllegalMove
from engine.messages import Code, later
from engine.notation.resolving import move_name
from engine.play import plans
from engine.review.turning_point import Finding, TurningPoint, find_turning_point

_HINT_SECONDS = 1.0
"""From the request to the end of the search, with any wait for a thread."""
_SHORTEN_SECONDS = 0.04
_REWIND_SECONDS = 5


class VerdictNote(Code):
    WINNABLE = later("Yes, you can still win. Hint shows the way.")
    WINNABLE_BY_LOOKING = later(
        "Yes, you can still win. Your hints do not look at hidden cards, so they may miss the way."
    )
    UNDECIDED = later("I could not tell in the time I have. Play on, or ask again.")
    NO_REWIND = later("There is nothing to rewind: this is the deal.")
    REWOUND = later("Rewound to before move {number}, {move}, which lost the game.")
    REWOUND_SOMEWHERE = later("Rewound to a position that can be won.")
    NO_NEED = later("No need to rewind: you can still win from here.")
    NEVER_WINNABLE = later("This deal could never be won, so there is nowhere to rewind to.")
    REWIND_UNDECIDED = later("I could not tell in time where the game was lost. Nothing has moved.")


_UNDECIDED = Answer((VerdictNote.UNDECIDED(),), helps=False)


async def help_with(app: App, player: Player, record: GameRecord, action: actions.Help) -> Change:
    """A game becomes helped only if the player is given advice or a verdict."""
    if record.can_finish and not isinstance(action, actions.Rewind):
        return _as_change(record, hints.FINISH)
    if record.kind.ranked and not record.helped and not action.confirmed:
        return Change(record, question=Question.HELP_IN_RANKED_GAME)
    if isinstance(action, actions.Rewind):
        return await _rewind(app, record)
    if not record.has_room_to_win:
        return _as_change(record, hints.capped(record.game, looked=False))
    if isinstance(action, actions.Check):
        return _as_change(record, await _check(app, player, await _with_known_win(app, record)))
    return _as_change(record, await _hint(app, player, record))


def _as_change(record: GameRecord, answer: Answer) -> Change:
    if answer.helps:
        record = replace(record, helped=True, plan=answer.plan or record.plan)
    if answer.plan and record.can_finish:
        answer = hints.FINISH
    return Change(record, answer.notes, pointer=answer.pointer)


async def _hint(app: App, player: Player, record: GameRecord) -> Answer:
    if player.hints_look:
        record = await _with_known_win(app, record)

    def search(solver: Searcher) -> Answer:
        return hints.coached(solver, player, record, solver.asked_at + _HINT_SECONDS)

    knows_a_win = player.hints_look and bool(record.plan)
    coached = await app.solver.run_if_free(
        Lane.HINTS, player.id, search, _request(record, "hint"), patient=not knows_a_win
    )
    return coached or hints.without_the_coach(player, record)


async def _check(app: App, player: Player, record: GameRecord) -> Answer:
    yes = VerdictNote.WINNABLE() if player.hints_look else VerdictNote.WINNABLE_BY_LOOKING()
    if record.fits(record.plan):
        return Answer((yes,), plan=record.plan)

    def search(solver: Searcher) -> Answer:
        deadline = solver.asked_at + _HINT_SECONDS
        solution = solver.solve(record.board, max(deadline - solver.now(), 0.01), _SHORTEN_SECONDS)
        if solution.verdict == "unwinnable":
            return hints.lost(solver, record, deadline)
        plan = plans.with_late_draws(record.board, solution.moves)
        if record.fits(plan):
            return Answer((yes,), plan=plan)
        return hints.capped(record.game, looked=True) if plan else _UNDECIDED

    request = _request(record, "check")
    found = await app.solver.run_if_free(Lane.HINTS, player.id, search, request, patient=True)
    return found or _UNDECIDED


async def _with_known_win(app: App, record: GameRecord) -> GameRecord:
    """In a daily's deal, the line that set par is a plan for as long as the player is near it."""
    if record.plan or record.day is None:
        return record
    daily = await daily_deals.stored(app, record.day)
    line = daily.line if daily and daily.number == record.number else ()
    return replace(record, plan=plans.after_tap(line, record.game.line(), record.board))


def _request(record: GameRecord, what: str) -> tuple[str, int, int]:
    """Identifies a request, so that the two halves of a double press share one search."""
    return what, record.id, record.revision


async def _rewind(app: App, record: GameRecord) -> Change:
    """Go back to before the tap that lost the game, if the solver can tell which did."""
    if not record.game.log:
        raise IllegalMove(VerdictNote.NO_REWIND())

    def search(solver: Searcher) -> tuple[TurningPoint, int]:
        taps, line = record.game.taps(), record.game.line()
        point = find_turning_point(record.start, line, solver.solve, _REWIND_SECONDS, solver.now)
        return point, sum(end > (point.index or 0) for end in accumulate(map(len, taps)))

    request = _request(record, "rewind")
    point, taps = await app.solver.run(Lane.REVIEWS, record.player_id, search, request)
    helped = replace(record, helped=True)
    if point.finding is Finding.STILL_WINNABLE:
        return Change(helped, (VerdictNote.NO_NEED(),))
    if point.finding is Finding.NEVER_WINNABLE:
        return Change(helped, (VerdictNote.NEVER_WINNABLE(),), pointer=Pointer(lost=True))
    if not point.proved_lost or not point.board:
        return Change(record, (VerdictNote.REWIND_UNDECIDED(),))
    note = VerdictNote.REWOUND_SOMEWHERE()
    if point.losing_move:
        culprit = move_name(point.board, point.losing_move)
        note = VerdictNote.REWOUND(number=(point.index or 0) + 1, move=culprit)
    return Change(await moving.at_position(app, helped, record.game.back(taps)), (note,))
