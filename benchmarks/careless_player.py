"""Careless players, who have the plain player's moves and take the worst of them first."""

from benchmarks.plain_player import by_preference
from tests.referee import Table


def play_carelessly(table: Table) -> list[str]:
    """Play on at `table`, drawing only when no card can be played, and return the moves.

    It never makes the same card move twice, which could go round in a circle.
    """
    moves: list[str] = []
    idle_draws = 0
    while not table.won and idle_draws <= 2 * (len(table.stock) + len(table.waste) + 1):
        fresh = [move for move in table.legal_moves() if move == "D" or move not in moves]
        best_first = list(dict.fromkeys(by_preference(table, fresh)))
        if not best_first:
            break
        move = next((move for move in reversed(best_first) if move != "D"), "D")
        idle_draws = idle_draws + 1 if move == "D" else 0
        table.play(move)
        moves.append(move)
    return moves


def look_then_play_carelessly(table: Table) -> list[str]:
    """As `play_carelessly`, after going once through the stock."""
    look = []
    while table.stock:
        table.play("D")
        look.append("D")
    return look + play_carelessly(table)
