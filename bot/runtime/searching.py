"""The solver and the coach as one job sees them. Every method here blocks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine import Board
from engine.knowledge import Knowledge
from engine.moves import Line
from engine.play.advice import Advice, Comparison, Playthrough
from engine.play.goals import Goal
from engine.rules import Difficulty

if TYPE_CHECKING:
    from engine.solver import Solution

_MEMORY_MB = 48


@dataclass(frozen=True, slots=True)
class Searcher:
    """Only `Solver` hands one out. The imports are late because they load numba."""

    now: Callable[[], float]
    """The clock of every budget. It raises `Busy` once the bot is stopping."""
    asked_at: float = 0
    """When the job joined its queue."""
    crowd: int = 1
    """How many jobs were then in that queue, this one included, up to a limit."""
    full_effort: float = 1
    """Scales all of the coach's work. Tests lower it."""

    def solve(self, board: Board, seconds: float, shorten: float = 0) -> Solution:
        from engine.solver import solve

        return solve(board, seconds=seconds, shorten=shorten, memory_mb=_MEMORY_MB, clock=self.now)

    def advise(
        self, knowledge: Knowledge, goal: Goal, seconds: float | None = None, effort: float = 1
    ) -> Advice:
        """`effort` is a share of the coach's usual work. Within `seconds`, the answer repeats."""
        from engine.coach import advise

        samples = self._samples(effort)
        return advise(knowledge, goal, samples=samples, seconds=seconds, clock=self.now)

    def best_line(self, knowledge: Knowledge, goal: Goal, seed: int, effort: float) -> Line:
        from engine.coach import best_line

        return best_line(knowledge, goal, samples=self._samples(effort), seed=seed)

    def compare(
        self, knowledge: Knowledge, moves: Line, goal: Goal, slack: float, seconds: float
    ) -> Comparison:
        from engine.coach import compare

        samples = self._samples(1)
        return compare(
            knowledge, moves, goal, slack=slack, samples=samples, seconds=seconds, clock=self.now
        )

    def win_rate(self, board: Board, at_least: float = 0) -> float:
        from engine.solver.difficulty import win_rate

        return win_rate(board, at_least)

    def has_level(self, board: Board, level: int) -> bool:
        from engine.solver.difficulty import has_level

        return has_level(board, level)

    def wins_steadily(self, deal: Board, tries: int) -> bool:
        from engine.coach.steadiness import wins_steadily

        return wins_steadily(deal, tries)

    def coach_plays(self, deal: Board) -> Playthrough:
        """With its least search, but as it plays for a person: saving moves where it dares."""
        from engine.coach import play

        return play(deal, samples=0)

    def grade(self, board: Board) -> Difficulty:
        from engine.solver.difficulty import grade

        return grade(board)

    def _samples(self, effort: float) -> int:
        from engine.coach import SAMPLES

        return round(SAMPLES * effort * self.full_effort)
