"""Whether a position can get anywhere: turn up a card, free a stock card or add to home.

The search ignores most ways of shuffling the face-up cards. Part of a run can only move from one
card to its twin, of the same rank and colour, and can always move back. That changes nothing but
which twin is uncovered, which matters only to send that twin home. So two positions are alike if
they have the same cards at home and the same cards at the foot of their runs, and there are few
enough that differ for all of them to be tried.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.board import Board
from engine.cards import DECK, KING, Card
from engine.moves import DRAW, HOME, Line, Move
from engine.play.usefulness import with_a_place
from engine.stock import reach


@dataclass(frozen=True, slots=True)
class Rearrangements:
    """What moving the face-up cards about can achieve, with the stock left alone."""

    progress: Line
    """A shortest way to turn up a card or to add one to home, or nothing if there is none."""
    places: dict[Card, Line]
    """The cards for which a place can be made at least as quickly, and the moves that make it."""


def way_forward(
    board: Board, brought_down: Set[Card] = frozenset(), stock_cards: Iterable[Card] | None = None
) -> Line:
    """A shortest sequence of moves that makes progress, or nothing if there is none.

    Sending a card in `brought_down` back home does not count as progress. Playing a card of the
    stock or waste does: any that drawing can reach, or else only those in `stock_cards`.
    """
    found, in_reach = rearrangements(board, brought_down), reach(board)
    wanted = in_reach if stock_cards is None else stock_cards
    card = min(
        (card for card in wanted if card in found.places),
        key=lambda card: len(found.places[card]),
        default=None,
    )
    if card is None or 0 < len(found.progress) <= len(found.places[card]):
        return found.progress
    preparation = found.places[card]
    prepared = board.play_all(preparation)
    target = HOME if prepared.goes_home(card) else prepared.columns_for(card)[0]
    return (*preparation, *[DRAW] * in_reach[card].draws, Move(card, target))


def way_back_home(board: Board, brought_down: Set[Card]) -> Line:
    """With no way forward: a shortest way to have one more card at home, by returning cards."""
    if not brought_down:
        return ()
    return _search(_columns_only(board), frozenset(brought_down), board.cards_home + 1).progress


def rearrangements(board: Board, brought_down: Set[Card] = frozenset()) -> Rearrangements:
    return _search(_columns_only(board), frozenset(brought_down), len(DECK))


def _columns_only(board: Board) -> Board:
    """Drawing changes nothing that matters here, so a round of draws is answered from the cache."""
    return replace(board, stock=(), waste=(), pass_number=1, points=0)


@lru_cache(maxsize=256)
def _search(start: Board, brought_down: frozenset[Card], enough_home: int) -> Rearrangements:
    """Having `enough_home` cards at home is progress, even if they were all there before."""
    places: dict[Card, Line] = {}
    queue: deque[tuple[Board, Line]] = deque([] if start.won else [(start, ())])
    tried = {_likeness(start)}
    while queue:
        board, path = queue.popleft()
        placeable = with_a_place(board)
        for card in placeable:
            places.setdefault(card, path)
        for step in _steps(board, placeable):
            after, (moved, target) = board.play_all(step), step[-1]
            assert moved is not None
            new_at_home = target == HOME and moved.rank > start.home[moved.suit]
            gained = after.cards_home >= enough_home or (new_at_home and moved not in brought_down)
            if gained or after.down != start.down:
                return Rearrangements(path + step, places)
            if (likeness := _likeness(after)) not in tried:
                tried.add(likeness)
                queue.append((after, path + step))
    return Rearrangements((), places)


def _likeness(board: Board) -> tuple[tuple[int, ...], frozenset[Card]]:
    return board.home, frozenset(up[0] for up in board.up if up)


def _steps(board: Board, placeable: set[Card]) -> Iterator[Line]:
    """The ways to reach a position that is not like this one."""

    def to_a_column(card: Card) -> list[Move]:
        return [Move(card, column) for column in board.columns_for(card)[:1]]

    for down, up in zip(board.down, board.up, strict=True):
        if up and up[0] in placeable and (down or up[0].rank != KING):
            yield from ((move,) for move in to_a_column(up[0]))
        for depth, card in enumerate(up):
            if card in placeable and board.goes_home(card):
                if card == up[-1]:
                    yield (Move(card, HOME),)
                else:
                    yield from ((move, Move(card, HOME)) for move in to_a_column(up[depth + 1]))
    for card in board.home_tops:
        if card in placeable:
            yield from ((move,) for move in to_a_column(card))
