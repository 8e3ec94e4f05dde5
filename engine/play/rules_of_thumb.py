"""Moves ranked by rules of thumb, for when the coach cannot be asked. They need no numba."""

from __future__ import annotations

from collections.abc import Set

from engine.board import Board
from engine.cards import KING, Card
from engine.knowledge import CardSet, Knowledge, shown_by
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Line, Move
from engine.play.usefulness import has_place, is_safe, useful_moves
from engine.play.ways_forward import way_back_home, way_forward
from engine.stock import reach

_EVERY_CARD: CardSet = -1


def rule_of_thumb(knowledge: Knowledge, brought_down: Set[Card] = frozenset()) -> Line:
    """The best move for a player who knows only `knowledge`, with any draws that lead to it.

    The draws stop at the first that shows an unseen card. Empty when no move was found.
    """
    board, seen, line = knowledge.imagined(), knowledge.seen, list[Move]()
    while hints := ranked_hints(board, brought_down, seen):
        line.append(hints[0])
        board = board.play(hints[0])
        if hints[0] != DRAW or shown_by(board) & ~seen:
            break
    return tuple(line)


def ranked_hints(
    board: Board, brought_down: Set[Card] = frozenset(), seen: CardSet = _EVERY_CARD
) -> list[Move]:
    """The moves worth making, best first. Empty when none was found.

    Each one makes progress or is a step on a shortest way to it, so following them ends.
    `brought_down` holds the cards that came back from home, which are not sent straight up.
    Face-down cards play no part, and of the stock only the cards in `seen` do.
    """
    useful = useful_moves(board)
    in_reach = reach(board)
    known = [card for card in in_reach if seen >> card & 1]
    back_home = [move for move in useful if move.to == HOME and move.card in brought_down]
    worth = {move: _worth(board, move, known) for move in useful if move not in back_home}
    if board.can_draw and (len(known) < len(in_reach) or any(has_place(board, c) for c in known)):
        worth[DRAW] = 10
    ranked = sorted((move for move in worth if worth[move]), key=worth.__getitem__, reverse=True)
    ranked = ranked or list(way_forward(board, brought_down)[:1])
    return ranked or back_home or _towards_home(board, brought_down)


def _towards_home(board: Board, brought_down: Set[Card]) -> list[Move]:
    """A move that uncovers a card to return, unless the way brings down another and may circle."""
    way = way_back_home(board, brought_down)
    return [] if any(move.card in board.home_tops for move in way) else list(way[:1])


def _worth(board: Board, move: Move, in_stock: list[Card]) -> int:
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
    wanted = source != WASTE and any(other.builds_on(card) for other in in_stock)
    return 5 if wanted else 30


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
