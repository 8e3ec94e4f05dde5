"""The steps open to a player, and which of them are choices that a button must not make unasked.

A step is one card move, with the draws that bring its card to the top of the waste.
"""

from __future__ import annotations

from collections.abc import Iterator

from engine.board import Board
from engine.cards import KING
from engine.knowledge import CardSet
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Line, Move
from engine.play.usefulness import changes_nothing, is_safe, useful_moves, with_a_place
from engine.stock import reach


def steps_of(line: Line) -> Iterator[Line]:
    """`line` cut after each card move. Any draws at its end come last, by themselves."""
    start = 0
    for end, move in enumerate(line, 1):
        if move.card or end == len(line):
            yield line[start:end]
            start = end


def stock_plays(board: Board, seen: CardSet) -> list[Line]:
    """A step to each place of each seen card that drawing can reach, the nearest card first."""
    placeable, steps = with_a_place(board), []
    for card, way in reach(board).items():
        if way.draws and card in placeable and seen >> card & 1:
            targets = [HOME] * board.goes_home(card) + board.columns_for(card)
            moves = (Move(card, target) for target in targets)
            steps += [(DRAW,) * way.draws + (m,) for m in moves if not changes_nothing(board, m)]
    return steps


def is_a_choice(board: Board, seen: CardSet, step: Line, earlier: Line) -> bool:
    """Whether making `step` on `board` decides against another step that is worth making.

    `earlier` holds the moves that led here on the same button. Their cards have had their turn.
    """
    move, settled = step[-1], {card for card, _ in earlier}
    rivals = [rival for rival in _rivals(board, seen, step) if rival[-1].card not in settled]
    if _fills_a_column(board, move):
        other_kings = sum(_fills_a_column(board, rival[-1]) for rival in rivals)
        if other_kings >= board.up.count(()):
            return True
    after = board.play_all(step)
    return any(
        rival[-1].card == move.card
        or _draws_past(board, step, rival)
        or not _is_still_possible(board, after, rival[-1])
        for rival in rivals
    )


def _rivals(board: Board, seen: CardSet, step: Line) -> Iterator[Line]:
    """The other steps worth making. Beside a mere rearrangement, any other is as worthy."""
    moves = useful_moves(board)
    if len(step) == 1 and step[0] not in moves:
        moves = [move for move in board.legal_moves() if not changes_nothing(board, move)]
    for rival in [(move,) for move in moves] + stock_plays(board, seen):
        card, target = rival[-1]
        # No column needs a card that is safe at home.
        if card and rival != step and (target == HOME or not is_safe(board, card)):
            yield rival


def _fills_a_column(board: Board, move: Move) -> bool:
    return move.card is not None and move.card.rank == KING and move.to in COLUMNS


def _draws_past(board: Board, step: Line, rival: Line) -> bool:
    card = rival[-1].card
    assert card is not None
    return len(rival) < len(step) and (len(rival) > 1 or board.pile_of(card) == WASTE)


def _is_still_possible(before: Board, after: Board, move: Move) -> bool:
    """Whether the card of `move` can still get to the place that `move` had for it."""
    card, target = move
    assert card is not None
    uncovered = {up[-1] for up in after.up if up}
    in_stock = card in reach(after)
    if target == HOME:
        return after.goes_home(card) and (in_stock or card in uncovered)
    has_its_place = before.up[target][-1] in uncovered if before.up[target] else () in after.up
    return has_its_place and (in_stock or after.pile_of(card) is not None)
