"""Moves ranked by rules of thumb, and reasons that mention only cards the player can see."""

from __future__ import annotations

from collections.abc import Set

from engine.assists import has_place, is_safe, sort_moves
from engine.board import Board
from engine.cards import KING, Card
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from engine.progress import way_forward
from engine.stock import reach


def ranked_hints(board: Board, brought_down: Set[Card] = frozenset()) -> list[Move]:
    """The moves worth making, best first. Empty when none was found.

    Each one makes progress or is a step on a shortest way to it, so following them ends.
    `brought_down` holds the cards that came back from home, which are not sent straight up.
    """
    useful = sort_moves(board)[0]
    back_home = [move for move in useful if move.to == HOME and move.card in brought_down]
    worth = {move: _worth(board, move) for move in useful if move not in back_home}
    if board.can_draw and any(has_place(board, card) for card in reach(board)):
        worth[DRAW] = 10
    ranked = sorted((move for move in worth if worth[move]), key=worth.__getitem__, reverse=True)
    return ranked or list(way_forward(board, brought_down)[:1]) or back_home


def _worth(board: Board, move: Move) -> int:
    card = move.card
    assert card is not None
    source = board.pile_of(card)
    assert source is not None
    if move.to == HOME and is_safe(board, card):
        return 100 if source != WASTE or board.rules.draw == 1 else 60
    if _turns_up(board, card):
        return 80 + len(board.down[source])
    if source == WASTE and move.to != HOME:
        takes_a_run = any(
            down and up[0].builds_on(card) for down, up in zip(board.down, board.up, strict=True)
        )
        return 70 if takes_a_run else 40
    if _empties(board, card) and _waiting_king(board) and all(board.up):
        return 65
    if move.to != HOME:
        return 0
    # A column card that a stock card could be built on is better left there for now.
    wanted = source != WASTE and any(other.builds_on(card) for other in reach(board))
    return 5 if wanted else 30


def reason(board: Board, move: Move) -> str:
    """Why `move` is worth making, as a clause: "it turns up a card…"."""
    card = move.card
    if card is None:
        if board.stock:
            return "there is a card to play further on in the stock"
        return "there is a card to play on another pass"
    source = board.pile_of(card)
    assert source is not None
    if _turns_up(board, card):
        longest = len(board.down[source]) == max(map(len, board.down)) > 1
        return f"it turns up a card in column {source + 1}" + (", the deepest" if longest else "")
    if move.to == HOME and is_safe(board, card):
        return "no column can need it any more"
    if _empties(board, card):
        king = _waiting_king(board)
        return f"it frees column {source + 1} for {king.label if king else 'a King'}"
    if source in COLUMNS and (at := board.up[source].index(card)):
        under = board.up[source][at - 1]
        if board.play(move).goes_home(under):
            return f"it frees {under.label} to go home"
        if move.to != HOME:
            return f"it uncovers {under.label}"
    if move.to == HOME:
        return f"it builds up the {card.suit.word}"
    showing = (*board.waste[-1:], *(up[0] for up in board.up if up))
    if rider := next((other for other in showing if other.builds_on(card)), None):
        return f"it makes a place for {rider.label}"
    return "it makes a place to build on" if source == HOME else "it gets a card out of the waste"


def _heads(board: Board, card: Card) -> int | None:
    return next((column for column in COLUMNS if board.up[column][:1] == (card,)), None)


def _turns_up(board: Board, card: Card) -> bool:
    column = _heads(board, card)
    return column is not None and bool(board.down[column])


def _empties(board: Board, card: Card) -> bool:
    column = _heads(board, card)
    return column is not None and not board.down[column]


def _waiting_king(board: Board) -> Card | None:
    heads = [up[0] for down, up in zip(board.down, board.up, strict=True) if down]
    return next((card for card in (*heads, *board.waste[-1:]) if card.rank == KING), None)
