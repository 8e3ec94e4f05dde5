"""Simple judgements about moves: which are safe, and which are useful."""

from __future__ import annotations

from functools import lru_cache

from engine.board import Board
from engine.cards import DECK, KING, Card, Suit
from engine.moves import HOME, Move

_KINGS = tuple(card for card in DECK if card.rank == KING)
_FITS_ON = {top: tuple(card for card in DECK if card.builds_on(top)) for top in DECK}


def is_safe(board: Board, card: Card) -> bool:
    """Whether `card` can go home, and no later move could need it in a column."""
    return board.goes_home(card) and all(
        card.rank <= board.home[suit] + (3 if suit.red == card.red else 2) for suit in Suit
    )


def has_place(board: Board, card: Card) -> bool:
    return board.goes_home(card) or bool(board.columns_for(card))


def with_a_place(board: Board) -> set[Card]:
    """Every card, wherever it lies, that a column or a foundation would take now."""
    return {*_next_home(board.home), *_takers(board)}


def sort_moves(board: Board) -> tuple[list[Move], list[Move]]:
    """The legal card moves in board order: the useful ones, then all the others."""
    useful = useful_moves(board)
    return useful, [move for move in board.legal_moves() if move.card and move not in useful]


def useful_moves(board: Board) -> list[Move]:
    """Those that send a card home or free one to go, play from the waste, or move a whole run.

    A King is not moved from one empty column to another, and only to the first that is empty.
    """
    takers, next_home, moves = _takers(board), _next_home(board.home), []
    for card in board.waste[-1:]:
        if card in next_home:
            moves.append(Move(card, HOME))
        moves += [Move(card, column) for column in takers.get(card, ())]
    for down, up in zip(board.down, board.up, strict=True):
        if up and up[-1] in next_home:
            moves.append(Move(up[-1], HOME))
        for depth, card in enumerate(up):
            if card in takers and (
                up[depth - 1] in next_home if depth else down or card.rank != KING
            ):
                moves += [Move(card, column) for column in takers[card]]
    return moves


def changes_nothing(board: Board, move: Move) -> bool:
    """Whether `move` only shifts a King between empty columns, or picks a later one of them."""
    if move.card is None or move.to == HOME or board.up[move.to]:
        return False
    on_the_floor = any(
        not down and up[:1] == (move.card,) for down, up in zip(board.down, board.up, strict=True)
    )
    return on_the_floor or move.to != board.up.index(())


def _takers(board: Board) -> dict[Card, list[int]]:
    """For each card that a column would take: those columns, but only the first empty one."""
    takers: dict[Card, list[int]] = {}
    for column, up in enumerate(board.up):
        for card in _FITS_ON[up[-1]] if up else ():
            takers.setdefault(card, []).append(column)
    if () in board.up:
        takers |= {king: [board.up.index(())] for king in _KINGS}
    return takers


@lru_cache(maxsize=1024)
def _next_home(home: tuple[int, ...]) -> frozenset[Card]:
    return frozenset(Card.of(rank + 1, suit) for suit, rank in enumerate(home) if rank < KING)
