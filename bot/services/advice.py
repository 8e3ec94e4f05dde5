"""Help with a game in play: hints, whether it can still be won, and the way back."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, takewhile

from bot.domain import actions
from bot.domain.actions import Pointer, Question
from bot.domain.errors import Busy
from bot.domain.game_record import GameRecord
from bot.domain.records import Player
from bot.services import moving
from bot.services.app import App
from bot.services.change import Change
from engine import IllegalMove
from engine.hints import ranked_hints
from engine.messages import Code, later
from engine.moves import DRAW
from engine.narration import tap_name
from engine.plans import Plan, with_late_draws
from engine.resolving import move_name
from engine.review import Finding, TurningPoint, find_turning_point

_HINT_SECONDS = 1.0
"""From the request to the end of the search, with any wait for a thread."""
_SHORTEN_SECONDS = 0.06
_REWIND_SECONDS = 5


class Told(Code):
    HINT = later("Hint: {button}.")
    WINS = later("It leads to a win.")
    FINISH = later("Hint: Auto-complete. It wins from here.")
    NO_MOVE = later("I can find no move that gets further.")
    LOST = later("This position cannot be won. Rewind goes back to the last one that could.")
    DEAL_LOST = later("This deal cannot be won.")
    WINNABLE = later("Yes, you can still win. Hint shows the way.")
    UNDECIDED = later("I could not tell in the time I have. Play on, or ask again.")
    NO_REWIND = later("There is nothing to rewind: this is the deal.")
    REWOUND = later("Rewound to before move {number}, {move}, which lost the game.")
    REWOUND_SOMEWHERE = later("Rewound to a position that can be won.")
    NO_NEED = later("No need to rewind: you can still win from here.")
    NEVER_WINNABLE = later("This deal could never be won, so there is nowhere to rewind to.")
    REWIND_UNDECIDED = later("I could not tell in time where the game was lost. Nothing has moved.")


async def help_with(
    app: App,
    player: Player,
    record: GameRecord,
    action: actions.Hint | actions.Check | actions.Rewind,
) -> Change:
    if record.kind.ranked and not record.helped and not action.confirmed:
        return Change(record, question=Question.HELP_IN_RANKED_GAME)
    if isinstance(action, actions.Rewind):
        return await _rewind(app, record)
    plan, lost = record.plan, False
    if not plan and app.solver.ready:
        with suppress(Busy):  # The ranked hints below need no solver.
            plan, lost = await _search(app, record)
    helped = replace(record, plan=plan, helped=True)
    if lost:
        played = bool(record.game.log)
        note = Told.LOST() if played else Told.DEAL_LOST()
        return Change(helped, (note,), pointer=Pointer(lost=True, rewind=played))
    if isinstance(action, actions.Check):
        return Change(helped, (Told.WINNABLE(),)) if plan else Change(record, (Told.UNDECIDED(),))
    if helped.can_finish:
        return Change(helped, (Told.FINISH(),), pointer=Pointer(finish=True))
    moves = tuple(takewhile(DRAW.__eq__, plan)) or plan[:1]
    moves = moves or tuple(ranked_hints(record.board, record.game.brought_down())[:1])
    if not moves:
        return Change(helped, (Told.NO_MOVE(),))
    notes = (Told.HINT(button=tap_name(record.board, moves)), *([Told.WINS()] if plan else []))
    return Change(helped, notes, pointer=Pointer(moves))


async def _rewind(app: App, record: GameRecord) -> Change:
    """Go back to before the tap that lost the game, if the solver can tell which did."""
    if not record.game.log:
        raise IllegalMove(Told.NO_REWIND())
    await app.solver.wait()

    def search() -> tuple[TurningPoint, int]:
        solve, taps = app.solver.solve, record.game.taps()
        line = record.game.line()
        point = find_turning_point(record.start, line, solve, _REWIND_SECONDS, time.monotonic)
        return point, sum(end > (point.index or 0) for end in accumulate(map(len, taps)))

    point, taps = await app.reviews.run(record.player_id, search)
    helped = replace(record, helped=True)
    if point.finding is Finding.STILL_WINNABLE:
        return Change(helped, (Told.NO_NEED(),))
    if point.finding is Finding.NEVER_WINNABLE:
        return Change(helped, (Told.NEVER_WINNABLE(),), pointer=Pointer(lost=True))
    if not point.proved_lost or not point.board:
        return Change(record, (Told.REWIND_UNDECIDED(),))
    note = Told.REWOUND_SOMEWHERE()
    if point.losing_move:
        culprit = move_name(point.board, point.losing_move)
        note = Told.REWOUND(number=(point.index or 0) + 1, move=culprit)
    return Change(await moving.at_position(app, helped, record.game.back(taps)), (note,))


async def _search(app: App, record: GameRecord) -> tuple[Plan, bool]:
    deadline = time.monotonic() + _HINT_SECONDS
    # With others waiting, a longer line is better than a longer queue.
    shorten = _SHORTEN_SECONDS / (1 + 2 * len(app.hints))

    def search() -> tuple[Plan, bool]:
        solution = app.solver.solve(record.board, max(deadline - time.monotonic(), 0.01), shorten)
        return with_late_draws(record.board, solution.moves), solution.verdict == "unwinnable"

    return await app.hints.run(record.player_id, search)
