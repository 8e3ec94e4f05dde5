"""From the search's steps to real moves, each one made on a real board."""

from collections.abc import Sequence

from engine.board import Board
from engine.cards import KING, Card
from engine.moves import DRAW, HOME, Move
from engine.solver.cardsets import BITS, CARDS
from engine.solver.model import CARD, TO_HOME


def play_steps(board: Board, steps: Sequence[int]) -> tuple[Move, ...]:
    """The moves of a winning line of steps. The engine checks each, and that they win."""
    line: list[Move] = []

    def play(move: Move) -> None:
        nonlocal board
        board = board.play(move)
        line.append(move)

    for at, step in enumerate(steps):
        card = CARDS[step & CARD]
        if card in board.stock or card in board.waste:
            # Two trips through the talon reach all that can be reached.
            for _ in range(2 * (len(board.stock) + len(board.waste) + 1)):
                if board.waste and board.waste[-1] == card:
                    break
                play(DRAW)
        if step & TO_HOME:
            if (cover := _cover_of(board, card)) is not None:
                play(Move(cover, board.columns_for(cover)[0]))
            play(Move(card, HOME))
        else:
            play(Move(card, _best_column(board, card, steps[at + 1 :])))
    if not board.won:
        raise AssertionError("The solver's line does not win.")
    return tuple(line)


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
