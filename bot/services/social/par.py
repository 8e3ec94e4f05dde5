"""A daily's par: the shortest of several wins by the coach, none of which sees a hidden card."""

from __future__ import annotations

from bot.runtime.searching import Searcher
from engine import Board
from engine.game import Game
from engine.moves import DRAW
from engine.play import taps
from engine.play.finishing import best_finish, finish_is_known, simple_finish
from engine.play.goals import Goal
from engine.play.plans import Plan, with_late_draws

_FURTHER_TRIES = 11
_EFFORT_OF_A_FURTHER_TRY = 0.05
_MOST_MOVES = 300


def coachs_best_win(solver: Searcher, start: Board) -> Plan:
    """Nothing unless the coach wins at its first try, so that a daily needs no second one."""
    best = _one_try(solver, start, _MOST_MOVES, seed=0, effort=1)
    for seed in range(1, 1 + round(_FURTHER_TRIES * solver.full_effort) if best else 0):
        best = _one_try(solver, start, len(best), seed, _EFFORT_OF_A_FURTHER_TRY) or best
    return best


def _one_try(solver: Searcher, start: Board, to_beat: int, seed: int, effort: float) -> Plan:
    """A win in fewer moves than `to_beat`, or nothing. It knows nothing of any other try.

    It plays as a person does with the default settings: a move a tap, followed by whatever autoplay
    and the turning stock add, and then Auto-complete. So a person can match its number of moves.
    """
    game, line = Game(start), Plan()
    while game.moves + 52 - game.board.cards_home < to_beat:
        if game.board.won:
            return game.line()
        if finish_is_known(game.board, game.seen) and (end := _finish(solver, game.board)):
            game = game.play(end)
            continue
        line = line or solver.best_line(game.knowledge(), Goal.MOVES, seed, effort)
        if not line:
            break
        game = taps.play_tap(game, line[:1], autoplay=True, auto_turn=line[0] != DRAW)
        tap = game.last_tap
        line = line[len(tap) :] if line[: len(tap)] == tap else ()
    return ()


def _finish(solver: Searcher, board: Board) -> Plan:
    solved = with_late_draws(board, solver.solve(board, 1, shorten=0.02).moves)
    return best_finish(board, (simple_finish(board), solved), Goal.MOVES)
