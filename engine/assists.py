"""Simple judgements about moves: which are safe, which are useful, and how to finish."""

from __future__ import annotations

from engine.board import Board
from engine.cards import KING, Card, Suit
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Move


def is_safe(board: Board, card: Card) -> bool:
    """Whether `card` can go home, and no later move could need it in a column."""
    return board.goes_home(card) and all(
        card.rank <= board.home[suit] + (3 if suit.red == card.red else 2) for suit in Suit
    )


def has_place(board: Board, card: Card) -> bool:
    return board.goes_home(card) or bool(board.columns_for(card))


def sort_moves(board: Board) -> tuple[list[Move], list[Move]]:
    """The legal card moves in board order: the useful ones, then all the others."""
    useful: list[Move] = []
    others: list[Move] = []
    for move in board.legal_moves():
        if move.card is not None:
            (useful if _is_useful(board, move.card, move.to) else others).append(move)
    return useful, others


def changes_nothing(board: Board, move: Move) -> bool:
    """Whether `move` only shifts a King between empty columns, or picks a later one of them."""
    if move.card is None or move.to == HOME or board.up[move.to]:
        return False
    on_the_floor = any(
        not down and up[:1] == (move.card,) for down, up in zip(board.down, board.up, strict=True)
    )
    return on_the_floor or move.to != board.up.index(())


def _is_useful(board: Board, card: Card, to: int) -> bool:
    if to == HOME:
        return True
    if not board.up[to] and to != board.up.index(()):
        return False  # One empty column is as good as another.
    source = board.pile_of(card)
    if source not in COLUMNS or source is None:
        return source == WASTE
    at = board.up[source].index(card)
    if at:
        return board.goes_home(board.up[source][at - 1])
    return bool(board.down[source]) or card.rank != KING


def simple_finish(board: Board) -> tuple[Move, ...]:
    """A winning line from a board with no face-down card, or nothing if plain play fails."""
    if any(board.down):
        return ()
    # Parking waste cards in columns spares recycles; at draw 3 it can also regroup them badly.
    return _play_out(board, park=True) or _play_out(board, park=False)


def _play_out(board: Board, *, park: bool) -> tuple[Move, ...]:
    line: list[Move] = []
    idle_recycles = 0
    while not board.won:
        tops = [pile[-1] for pile in (*board.up, board.waste) if pile]
        if ready := [card for card in tops if board.goes_home(card)]:
            move = Move(min(ready), HOME)
        elif park and board.waste and (columns := board.columns_for(board.waste[-1])):
            move = Move(board.waste[-1], columns[0])
        elif board.can_draw and idle_recycles < 2:
            move = DRAW
        else:
            return ()
        idle_recycles = idle_recycles + (not board.stock) if move == DRAW else 0
        line.append(move)
        board = board.play(move)
    return tuple(line)
