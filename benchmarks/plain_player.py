"""A plain player, who judges how fair a deal is. It shares no code with the coach or the grader.

It plays on the referee's rules, sees only the face-up cards and the top of the waste, remembers
nothing and never undoes. It takes the first of these that it can: a safe card home, a move that
turns up a card (from the deepest column), a column emptied for a King, the waste's card, any card
home, and a run split to free a card for home. Otherwise it draws, until a round brings nothing.
"""

from collections.abc import Iterator
from itertools import pairwise

from engine import Rules
from tests.referee import Table, deal, is_red, rank


def plain_player_wins(number: int, rules: Rules) -> bool:
    table = Table(deal(number), rules.draw, rules.passes)
    play_plainly(table)
    return bool(table.won)


def play_plainly(table: Table) -> list[str]:
    """Play on at `table` until the game is won or given up, and return the moves."""
    moves: list[str] = []
    idle_draws = 0
    while not table.won and idle_draws <= 2 * (len(table.stock) + len(table.waste) + 1):
        move = next(by_preference(table, table.legal_moves()), None)
        if move is None:
            break
        idle_draws = idle_draws + 1 if move == "D" else 0
        table.play(move)
        moves.append(move)
    return moves


def by_preference(table: Table, legal: list[str]) -> Iterator[str]:
    under = {up[0]: len(down) for down, up in zip(table.down, table.up, strict=True) if up}
    home = [move for move in legal if move.endswith("F")]
    builds = [move for move in legal if move != "D" and move not in home]

    yield from (move for move in home if _is_safe(table, move[:2]))
    turn_ups = [move for move in home + builds if under.get(move[:2])]
    yield from sorted(turn_ups, key=lambda move: -under[move[:2]])
    waiting = [card for card, hidden in under.items() if hidden] + table.waste[-1:]
    if all(table.up) and any(rank(card) == 13 for card in waiting):
        yield from (move for move in builds if under.get(move[:2]) == 0)
    yield from (move for move in home + builds if move[:2] in table.waste[-1:])
    yield from home
    for up in table.up:
        for freed, card in pairwise(up):
            if table.home[freed[1]] == rank(freed) - 1:
                yield from (move for move in builds if move[:2] == card)
    yield from (move for move in legal if move == "D")


def _is_safe(table: Table, card: str) -> bool:
    return all(rank(card) <= table.home[suit] + 1 for suit in ("CS" if is_red(card) else "DH"))
