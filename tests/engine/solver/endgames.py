"""Small seeded positions, and a plain search of them that shares nothing with the solver."""

import random

from engine import Board, Card, Move
from engine.cards import KING
from engine.moves import HOME


def endgame(seed, rules, cards=14):
    """A position with `cards` cards left: uneven foundations, runs, and a talon part drawn."""
    chance = random.Random(seed)
    home = [KING] * 4
    appetite = [chance.random() + 0.3 for _ in home]
    while sum(home) > 52 - cards:
        suit = chance.choices(range(4), appetite)[0]
        home[suit] = max(0, home[suit] - 1)
    left = [Card.of(rank, suit) for suit in range(4) for rank in range(home[suit] + 1, KING + 1)]
    chance.shuffle(left)
    talon = [left.pop() for _ in range(chance.randint(0, min(24, cards * 2 // 3)))]
    down, up = [()] * 7, [()] * 7
    columns = chance.choice([2, 3, 4, 7, 7])
    for column in range(7):
        if not left:
            break
        size = chance.randint(1, 7) if columns < 7 else max(1, len(left) // (7 - column))
        *hidden, base = (left.pop() for _ in range(min(size, len(left), 7)))
        run = [base]
        while chance.random() < 0.4 and (fits := [c for c in left if c.builds_on(run[-1])]):
            run.append(fits[0])
            left.remove(fits[0])
        down[column], up[column] = tuple(hidden), tuple(run)
    talon += left
    drawn = chance.randint(0, len(talon))
    stock, waste = tuple(talon[drawn:]), tuple(talon[:drawn])
    pass_number = chance.randint(1, rules.passes or 2)
    return Board(rules, tuple(down), tuple(up), stock, waste, tuple(home), pass_number)


def can_be_won(board, most_positions):
    """Try every legal move in every position. None if there are too many to try."""
    seen, waiting = {_identity(board)}, [board]
    while waiting and len(seen) < most_positions:
        board = waiting.pop()
        if board.won:
            return True
        for move in sorted(board.legal_moves(), key=lambda move: _promise(board, move)):
            after = board.play(move)
            if (identity := _identity(after)) not in seen:
                seen.add(identity)
                waiting.append(after)
    return None if waiting else False


def _identity(board):
    columns = frozenset(zip(board.down, board.up, strict=True))
    return columns, board.stock, board.waste, board.rules.passes and board.pass_number


def _promise(board, move: Move):
    """Only an order: home first, and down from home last."""
    if move.card is None:
        return 1
    return 3 if move.to == HOME else 0 if board.pile_of(move.card) == HOME else 2
