"""From the search's steps to real moves, each one made on a real board."""

from collections.abc import Sequence

from engine.board import Board
from engine.cards import KING, Card
from engine.moves import DRAW, HOME, Line, Move
from engine.solver.cardsets import BITS, CARDS
from engine.solver.model import CARD, TO_HOME


def play_steps(board: Board, steps: Sequence[int]) -> Line:
    """The moves of a winning line of steps. The engine checks each, and that they win."""
    line: list[Move] = []
    for at, step in enumerate(steps):
        card = CARDS[step & CARD]
        # Two trips through the talon reach all that can be reached.
        for _ in range(2 * (len(board.stock) + len(board.waste) + 1)):
            if not needs_draw(board, card):
                break
            board = board.play(DRAW)
            line.append(DRAW)
        moves = card_moves(board, step, steps[at + 1 :])
        board = board.play_all(moves)
        line += moves
    if not board.won:
        raise AssertionError("The solver's line does not win.")
    return tuple(line)


def needs_draw(board: Board, card: Card) -> bool:
    return card in board.stock or card in board.waste[:-1]


def card_moves(board: Board, step: int, later: Sequence[int]) -> Line:
    """The move of a step whose card is showing, after the shift that uncovers it, if any."""
    card = CARDS[step & CARD]
    if not step & TO_HOME:
        return (Move(card, _best_column(board, card, later)),)
    if (cover := _cover_of(board, card)) is not None:
        return Move(cover, board.columns_for(cover)[0]), Move(card, HOME)
    return (Move(card, HOME),)


def _cover_of(board: Board, card: Card) -> Card | None:
    for up in board.up:
        if card in up:
            return None if up[-1] == card else up[up.index(card) + 1]
    return None


def _best_column(board: Board, card: Card, later: Sequence[int]) -> int:
    """Of two free parents, the one that spares a shift when the first of them goes home."""
    columns = board.columns_for(card)
    if len(columns) == 2 and card.rank != KING:
        first, second = (BITS[board.up[column][-1]] + TO_HOME for column in columns)
        still_there = True
        for step in later:
            if step in (first, second):
                # If the card has gone by then, its twin may be on the other parent.
                return columns[(step == first) == still_there]
            if step & CARD == BITS[card]:
                still_there = not step & TO_HOME
    return columns[0]
