"""What a player is offered to tap: single moves, chains of them, and cards seen in the stock.

An offer is a line of real moves. It is worked out from knowledge alone, and it ends at the first
move that turns up a card, so it is legal whatever the unseen cards are. Its first move is
the player's choice, and it stops before any other.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import chain

from engine.board import Board
from engine.cards import Card
from engine.knowledge import CardSet, Knowledge
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Line, Move
from engine.play.choices import is_a_choice, steps_of, stock_plays
from engine.play.taps import worth_drawing
from engine.play.usefulness import changes_nothing, sort_moves, useful_moves
from engine.play.ways_forward import way_back_home, way_forward
from engine.stock import comes_round_again, recycle_is_free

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
    """`brought_down` holds the cards that came back from home: returning one is a last resort."""
    board, seen = knowledge.imagined(), knowledge.seen
    useful, rest = sort_moves(board)
    singles: list[Line] = [(move,) for move in useful]
    in_stock = stock_plays(board, seen)
    possible = {_play_of(line) for line in singles + in_stock}

    # Of a card's two places in the columns, the second is offered without a chain of its own.
    firsts = {_play_of(line): line for line in reversed(singles + in_stock)}.values()
    showing = [line for line in singles if line in firsts]
    free = [line for line in in_stock if line in firsts and _is_free(board, line)]
    paid = [line for line in in_stock if line in firsts and line not in free]
    seconds = [line for line in in_stock if line not in firsts and _is_free(board, line)]

    progress = any(_is_progress(board, move, brought_down) for move in useful)
    other_hopes = bool(in_stock) or None in knowledge.stock
    detour = () if progress else _detour(board, seen, brought_down, other_hopes=other_hopes)

    def chained(lines: list[Line]) -> Iterator[Line]:
        return (_best_chain(board, seen, line, possible) for line in lines)

    more_to_draw = worth_drawing(board, seen)
    featured = _filled([], chain(chained(showing), [detour], chained(free), showing), MOST_FEATURED)
    room = _MOST_WHILE_DRAWING if more_to_draw else MOST_FEATURED
    featured = _filled(featured, chained(paid), room)
    featured = _filled(featured, singles + seconds, MOST_FEATURED)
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
    """Whether no sequence of moves on an imagined `board` makes progress or shows a new card.

    Returning a card that was brought down gets no nearer a win, but it adds to the score.
    """
    if board.won or not all(seen >> card & 1 for card in board.stock):
        return False
    if any(_is_progress(board, move, brought_down) for move in useful_moves(board)):
        return False
    if stock_plays(board, seen):
        return False
    return not (way_forward(board, brought_down) or way_back_home(board, brought_down))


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


def _detour(board: Board, seen: CardSet, brought_down: Set[Card], *, other_hopes: bool) -> Line:
    """The way forward by rearranging cards, up to a choice or as far as one button can name."""
    # While there are other stock cards to try, only the one in hand is worth a detour.
    way = way_forward(board, brought_down, board.waste[-1:] if other_hopes else None)
    if not way and not other_hopes:
        way = way_back_home(board, brought_down)
    steps = list(steps_of(way))
    if len(steps) > LONGEST_CHAIN and other_hopes and comes_round_again(board):
        return ()
    line: Line = ()
    for step in steps[:LONGEST_CHAIN]:
        if line and is_a_choice(board.play_all(line), seen, step, line):
            break
        line += step
    return line


def _best_chain(board: Board, seen: CardSet, first: Line, possible: set[_Play]) -> Line:
    """`first` with the moves that it makes possible: to a turn-up if any lead there."""

    def merit(chain: tuple[Line, bool]) -> tuple[bool, int, int]:
        line, turns_up = chain
        return turns_up, len(line) - line.count(DRAW), -len(line)

    return max(_chains(board, board.play_all(first), seen, first, possible), key=merit)[0]


def _chains(
    start: Board, board: Board, seen: CardSet, line: Line, possible: set[_Play]
) -> Iterator[tuple[Line, bool]]:
    """Each way to go on from `line`, which led from `start` to `board`, and if it turns a card up.

    It goes on only by moves that were not `possible` before, and that are not choices.
    """
    turns_up = board.down != start.down
    yield line, turns_up
    if turns_up or len(line) - line.count(DRAW) == LONGEST_CHAIN:
        return
    steps: list[Line] = [(move,) for move in useful_moves(board)]
    if all(seen >> card & 1 for card in board.stock):
        steps += stock_plays(board, seen)
    now_possible = possible | set(map(_play_of, steps))
    for step in steps:
        card = step[-1].card
        is_new = _play_of(step) not in possible and card != line[-1].card
        may_follow = is_new and card and seen >> card & 1 and _is_free(board, step)
        if may_follow and not is_a_choice(board, seen, step, line):
            yield from _chains(start, board.play_all(step), seen, line + step, now_possible)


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
