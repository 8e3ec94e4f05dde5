"""What a player is offered to tap: single moves, chains of them, and cards seen in the stock.

An offer is a line of real moves. It is worked out from knowledge alone, and it ends at the first
move that turns up a card, so it is legal whatever the unseen cards are.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import chain

from engine.board import Board
from engine.cards import Card
from engine.knowledge import CardSet, Knowledge
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Line, Move
from engine.play.taps import worth_drawing
from engine.play.usefulness import changes_nothing, sort_moves, useful_moves, with_a_place
from engine.play.ways_forward import way_forward
from engine.stock import comes_round_again, reach, recycle_is_free

LONGEST_CHAIN = 3
"""Card moves on one button. A longer label would not fit on a phone."""
MOST_FEATURED = 5
_MOST_WHILE_DRAWING = 3
"""While free draws may still bring something, a screen is not filled with recycles that cost."""

_Play = tuple[Card | None, bool]
"""A card, and whether it goes home or to a column, whichever column that is."""


@dataclass(frozen=True, slots=True)
class Offers:
    board: Board
    """Imagined from the knowledge, and kept for naming the lines."""
    featured: list[Line]
    """Those that deserve a button. If there is no room for all, the first have most claim."""
    others: list[Line]
    """Every other card move that changes something, from the stock too."""
    pointless: list[Line]
    """The legal moves that only shuffle Kings among empty columns."""
    worth_drawing: bool
    """Whether free draws lead to an unseen card, or to one that can be played."""
    stuck: bool


def offers(knowledge: Knowledge, brought_down: Set[Card] = frozenset()) -> Offers:
    """`brought_down` holds the cards that came back from home: returning one is no progress."""
    board, seen = knowledge.imagined(), knowledge.seen
    useful, rest = sort_moves(board)
    singles: list[Line] = [(move,) for move in useful]
    in_stock = _stock_plays(board, seen)
    possible = {_play_of(line) for line in singles + in_stock}

    # Of a card's two places in the columns, the second differs too little to need its own chain.
    firsts = {_play_of(line): line for line in reversed(singles)}
    showing = [line for line in singles if line in firsts.values()]
    free = [line for line in in_stock if _is_free(board, line)]
    paid = [line for line in in_stock if line not in free]

    progress = any(_is_progress(board, move, brought_down) for move in useful)
    other_hopes = bool(in_stock) or None in knowledge.stock
    detour = () if progress else _detour(board, brought_down, other_hopes=other_hopes)

    def chained(lines: list[Line]) -> Iterator[Line]:
        return (_best_chain(board, seen, line, possible) for line in lines)

    more_to_draw = worth_drawing(board, seen)
    featured = _filled([], chain(chained(showing), [detour], chained(free), showing), MOST_FEATURED)
    room = _MOST_WHILE_DRAWING if more_to_draw else MOST_FEATURED
    featured = _filled(featured, chained(paid), room)
    featured = _filled(featured, singles, MOST_FEATURED)
    singles += [(move,) for move in rest if not changes_nothing(board, move)]
    return Offers(
        board=board,
        featured=featured,
        others=[line for line in singles + in_stock if line not in featured],
        pointless=[(move,) for move in rest if changes_nothing(board, move)],
        worth_drawing=more_to_draw,
        stuck=is_stuck(board, seen, brought_down),
    )


def is_stuck(board: Board, seen: CardSet, brought_down: Set[Card]) -> bool:
    """Whether no sequence of moves on an imagined `board` makes progress or shows a new card."""
    if board.won or not all(seen >> card & 1 for card in board.stock):
        return False
    if any(_is_progress(board, move, brought_down) for move in useful_moves(board)):
        return False
    return not (_stock_plays(board, seen) or way_forward(board, brought_down))


def in_board_order(board: Board, lines: list[Line]) -> list[Line]:
    """From the waste, the columns and home, then from the stock. The order gives no advice."""

    def place(line: Line) -> tuple[int, int, int, int]:
        draws = next((count for count, move in enumerate(line) if move.card), len(line))
        card, target = line[min(draws, len(line) - 1)]
        source = board.pile_of(card) if card else None
        return draws, -1 if source in (WASTE, None) else source or 0, target, len(line)

    return sorted(lines, key=place)


def _filled(lines: list[Line], more: Iterable[Line], most: int) -> list[Line]:
    """`lines`, then new ones from `more` until there are `most`. The rest are never worked out."""
    lines, more = list(lines), iter(more)
    while len(lines) < most and (line := next(more, None)) is not None:
        if line and line not in lines:
            lines.append(line)
    return lines


def _detour(board: Board, brought_down: Set[Card], *, other_hopes: bool) -> Line:
    """The way forward by rearranging cards, or as much of it as one button can name."""
    # While there are other stock cards to try, only the one in hand is worth a detour.
    way = way_forward(board, brought_down, board.waste[-1:] if other_hopes else None)
    ends = [index + 1 for index, move in enumerate(way) if move.card]
    if len(ends) <= LONGEST_CHAIN:
        return way
    can_wait = other_hopes and comes_round_again(board)
    return () if can_wait else way[: ends[LONGEST_CHAIN - 1]]


def _stock_plays(board: Board, seen: CardSet) -> list[Line]:
    """For each seen card that drawing can reach and that has a place: the draws and the move."""
    placeable, lines = with_a_place(board), []
    for card, way in reach(board).items():
        if way.draws and card in placeable and seen >> card & 1:
            targets = [HOME] * board.goes_home(card) + board.columns_for(card)[:1]
            lines += [(DRAW,) * way.draws + (Move(card, target),) for target in targets]
    return lines


def _best_chain(board: Board, seen: CardSet, first: Line, possible: set[_Play]) -> Line:
    """`first` with the moves that it makes possible: to a turn-up if any lead there."""

    def merit(chain: tuple[Line, bool]) -> tuple[bool, int, int]:
        line, turns_up = chain
        return turns_up, len(line) - line.count(DRAW), -len(line)

    return max(_chains(board, seen, first, possible, LONGEST_CHAIN), key=merit)[0]


def _chains(
    board: Board, seen: CardSet, step: Line, possible: set[_Play], room: int
) -> Iterator[tuple[Line, bool]]:
    """Each way to go on from `step` by moves not `possible` before, and whether it turns one up."""
    after = board.play_all(step)
    turns_up = after.down != board.down
    yield step, turns_up
    if turns_up or room == 1:
        return
    steps: list[Line] = [(move,) for move in useful_moves(after)]
    if all(seen >> card & 1 for card in after.stock):
        steps += _stock_plays(after, seen)
    plays = {_play_of(line): line for line in reversed(steps)}
    for (card, to_home), following in reversed(plays.items()):
        is_new = (card, to_home) not in possible and card != step[-1].card
        if is_new and card and seen >> card & 1 and _is_free(after, following):
            for rest, turn_up in _chains(after, seen, following, possible | set(plays), room - 1):
                yield step + rest, turn_up


def _play_of(line: Line) -> _Play:
    return line[-1].card, line[-1].to == HOME


def _is_free(board: Board, line: Line) -> bool:
    draws_left = -(-len(board.stock) // board.rules.draw)
    return line.count(DRAW) <= draws_left or recycle_is_free(board)


def _is_progress(board: Board, move: Move, brought_down: Set[Card]) -> bool:
    assert move.card is not None
    source = board.pile_of(move.card)
    if source is not None and source in COLUMNS:
        turns_up = board.down[source] and board.up[source][0] == move.card
        return bool(turns_up) or (move.to == HOME and move.card not in brought_down)
    return source == WASTE
