"""Small seeded positions, and a plain search of them that shares nothing with the solver."""

import random

from engine import Board, Card, Deal
from engine.cards import KING
from engine.moves import HOME


def endgame(seed, rules, cards=14):
    """A position with `cards` cards left: uneven foundations, runs, and a talon part drawn."""
    chance = random.Random(f"{seed} {rules}")
    home = [KING] * 4
    appetite = [chance.random() ** 2 + 0.05 for _ in home]
    while sum(home) > 52 - cards:
        suit = chance.choices(range(4), appetite)[0]
        home[suit] = max(0, home[suit] - 1)
    left = [Card.of(rank, suit) for suit in range(4) for rank in range(home[suit] + 1, KING + 1)]
    chance.shuffle(left)
    talon = [left.pop() for _ in range(chance.randint(0, min(24, cards * 2 // 3)))]
    # Low cards tend to be dealt first, and so deepest, or nearly every position would be a win.
    spite = chance.choice([0, 1, 3])
    left.sort(key=lambda card: 3 * chance.random() - spite * (card.rank - home[card.suit]))
    down, up = [[] for _ in range(7)], [[] for _ in range(7)]
    in_use = max(chance.choice([1, 2, 3, 5, 7]), (len(left) + 6) // 7)
    for dealt, card in enumerate(reversed(left)):
        with_space = [pile for pile in down[:in_use] if len(pile) < 7]
        (down[dealt] if dealt < in_use else chance.choice(with_space)).append(card)
    for hidden, run in zip(down, up, strict=True):
        run += hidden[-1:]
        del hidden[-1:]
        while run and (fits := [card for card in talon if card.builds_on(run[-1])]):
            if chance.random() < 0.5:
                break
            run.append(fits[0])
            talon.remove(fits[0])
    drawn = chance.randint(0, len(talon))
    stock, waste = tuple(talon[drawn:]), tuple(talon[:drawn])
    pass_number = chance.randint(1, rules.passes or 2)
    return Board(
        rules,
        tuple(map(tuple, down)),
        tuple(map(tuple, up)),
        stock,
        waste,
        tuple(home),
        pass_number,
    )


def midgame(seed, rules):
    """A numbered deal after some random moves, most of them of the kind that a player makes."""
    chance = random.Random(f"{seed} {rules}")
    board = Board.deal(Deal.numbered(seed + 1), rules)
    for _ in range(chance.randrange(150)):
        if not (moves := board.legal_moves()):
            break
        weights = [1 + 3 * _promise(board, move) for move in moves]
        board = board.play(chance.choices(moves, weights)[0])
    return board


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


def _promise(board, move):
    """Only an order: home first, and down from home last."""
    if move.card is None:
        return 1
    return 3 if move.to == HOME else 0 if board.pile_of(move.card) == HOME else 2
