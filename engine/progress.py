"""Whether a position can get anywhere: turn up a card, free a stock card or add to home."""

from __future__ import annotations

from collections import deque
from collections.abc import Set
from dataclasses import replace
from functools import lru_cache

from engine.assists import has_place
from engine.board import Board
from engine.cards import Card
from engine.moves import DRAW, HOME, Move

_MOST_POSITIONS = 1500
"""Rearrangements tried before giving up, and then claiming nothing."""


def is_stuck(board: Board) -> bool:
    """True only when it is certain that no sequence of moves makes progress."""
    return not board.won and _search(_columns_only(board), in_reach(board), frozenset()) == ()


def way_forward(board: Board, brought_down: Set[Card] = frozenset()) -> tuple[Move, ...]:
    """A shortest sequence of moves that makes progress, or nothing if none was found.

    It ends in a draw if a stock card is then playable. Sending a card in `brought_down`
    back home does not count as progress.
    """
    return _search(_columns_only(board), in_reach(board), frozenset(brought_down)) or ()


def in_reach(board: Board) -> frozenset[Card]:
    """The stock and waste cards that drawing alone can bring to the top of the waste."""
    step, cards = board.rules.draw, board.waste + board.stock
    found = {*board.waste[-1:], *board.stock[step - 1 :: step], *board.stock[-1:]}
    if board.pass_number != board.rules.passes:
        found.update(cards[step - 1 :: step])
    return frozenset(found)


def _columns_only(board: Board) -> Board:
    """Drawing changes nothing else, so a round of draws is answered from the cache."""
    return replace(board, stock=(), waste=(), pass_number=1, points=0)


@lru_cache(maxsize=512)
def _search(
    start: Board, stock: frozenset[Card], brought_down: frozenset[Card]
) -> tuple[Move, ...] | None:
    """The way forward, () if there is none, or None if the search gave up."""
    queue: deque[tuple[Board, tuple[Move, ...]]] = deque([(start, ())])
    seen = {frozenset(start.up)}
    while queue and len(seen) < _MOST_POSITIONS:
        board, path = queue.popleft()
        if any(has_place(board, card) for card in stock):
            return (*path, DRAW)
        for move in board.legal_moves():
            after, card = board.play(move), move.card
            assert card is not None
            new_home = move.to == HOME and card.rank > start.home[card.suit]
            if after.down != start.down or (new_home and card not in brought_down):
                return (*path, move)
            # A column with face-down cards keeps its first card, so order tells nothing more.
            if (key := frozenset(after.up)) not in seen:
                seen.add(key)
                queue.append((after, (*path, move)))
    return None if queue else ()
