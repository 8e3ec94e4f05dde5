"""Moves as people read and type them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from engine.board import Board, Pile
from engine.cards import ACE, DECK, Card, rank_field
from engine.errors import AmbiguousMove, IllegalMove, UnreadableText, message_of
from engine.knowledge import Knowledge
from engine.messages import Code, Message, later
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from engine.words import Draws, Place, Rank, Sign, Word, read_words

MOST_TYPED_MOVES = 500
_JOINS = (Sign.TO, Sign.ON)

Source = Card | Rank | Place
Target = Card | Rank | Place | Sign | None
_Named = TypeVar("_Named", bound=Target)
_Step = tuple[Source, Target, bool] | None
"""A card move as it was typed, and whether with "on"; or None for a draw."""


class MoveName(Code):
    # Translators: The button that turns cards from the stock.
    DRAW = later("Draw")
    # Translators: The button that turns the waste over, to make a new stock.
    RECYCLE = later("Recycle")
    TO_CARD = later("{card} → {target}")
    # Translators: A button. "Home" is the foundations. Keep it short.
    TO_HOME = later("{card} → home")
    # Translators: A button: a King moves to an empty column. Keep it short.
    TO_EMPTY = later("{card} → empty")
    TO_COLUMN = later("{card} → column {column}")


class Mistyped(Code):
    TOO_MANY = later("A list can hold at most {most} moves.")
    NO_MOVE = later("Name a move, such as 7h 8s, w 3, as home, or d to draw.")
    NO_DRAWS = later("The number of draws starts at 1.")
    NO_SOURCE = later("Name the card or pile first, then where it goes: 7h to 8s.")
    NO_TARGET = later("Say where the card goes: a card, a column from 1 to 7, or home.")
    CARD_OR_DRAW = later(
        "Write “{number}d” for {card}, or “{number}, d” for column {number} and a draw."
    )
    AT_STEP = later("Step {step}: {reason}")
    NOT_YET = later(
        "Step {step}: that move is not possible with the cards that the earlier "
        "steps would show. Send those steps first, and see."
    )
    FROM_HOME = later("To bring a card down from home, name it and its column: 5h 3.")
    WHICH = later("That could be {moves}. Say which.")
    TO_WASTE = later("Cards reach the waste only by being drawn.")
    NOT_AN_END = later("{card} is not at the end of a column, so nothing can go on it.")
    NO_END = later("No column ends in a {rank}; columns run from 1 to 7.")
    NO_END_VOWEL = later("No column ends in an {rank}; columns run from 1 to 7.")
    NONE_EMPTY = later("No column is empty.")
    NO_RANK = later("No {rank} is showing.")
    HOME_EMPTY = later("Home is empty.")
    WASTE_EMPTY = later("The waste is empty.")
    COLUMN_EMPTY = later("Column {column} is empty.")
    NOWHERE = later(
        "{card} has nowhere to go: columns build down in alternating colours, "
        "and foundations up by suit."
    )


def describe(board: Board, move: Move) -> str:
    """`move_name` in English."""
    return str(move_name(board, move))


def move_name(board: Board | Knowledge, move: Move) -> Message:
    """The move as on a button: `7♥ → 8♠`. `read_moves` reads it back as the same move."""
    if move.card is None:
        return MoveName.DRAW() if board.stock else MoveName.RECYCLE()
    if move.to == HOME:
        return MoveName.TO_HOME(card=move.card)
    if board.up[move.to]:
        return MoveName.TO_CARD(card=move.card, target=board.up[move.to][-1])
    if move.to == board.up.index(()):
        return MoveName.TO_EMPTY(card=move.card)
    return MoveName.TO_COLUMN(card=move.card, column=move.to + 1)


def read_moves(board: Board, text: str) -> tuple[Move, ...]:
    """The legal moves that `text` asks for, or a refusal that names the step and the rule."""
    steps: list[_Step] = []
    for step in _steps(read_words(text)):
        steps.append(step)
        if len(steps) > MOST_TYPED_MOVES:
            raise UnreadableText(Mistyped.TOO_MANY(most=MOST_TYPED_MOVES))
    if not steps:
        raise UnreadableText(Mistyped.NO_MOVE())
    start, moves = board, []
    for number, step in enumerate(steps, 1):
        try:
            moves.append(DRAW if step is None else _read_step(board, *step))
            board = board.play(moves[-1])
        except (IllegalMove, AmbiguousMove) as refusal:
            if len(steps) == 1:
                raise
            reason = message_of(refusal)
            if _gives_away(reason, start, board):
                raise IllegalMove(Mistyped.NOT_YET(step=number)) from None
            raise type(refusal)(Mistyped.AT_STEP(step=number, reason=reason)) from None
    return tuple(moves)


def resolve(board: Board, source: Source, target: Target = None) -> Move:
    """The one legal move from `source` to `target`; with no target, to its best place."""
    cards = _cards_of(board, source)
    places = _places_of(board, target)
    moves = [move for move in board.legal_moves() if move.card in cards and move.to in places]
    if not moves:
        raise _why_not(board, source, cards, places)
    if target is None:
        if moves[0].card in board.home_tops:
            raise AmbiguousMove(Mistyped.FROM_HOME())
        moves = [move for move in moves if move.to == HOME] or moves
        if isinstance(source, Place) and source.pile in COLUMNS:
            moves = [move for move in moves if move.card == moves[0].card]
    if len({move.card for move in moves}) > 1 or (isinstance(target, Rank) and len(moves) > 1):
        raise _which(board, moves)
    return moves[0]


def _read_step(board: Board, source: Source, target: Target, on: bool) -> Move:
    """In `4 on 5`, the numbers may be ranks as well as columns."""
    if not on:
        return resolve(board, source, target)
    found: list[Move] = []
    with suppress(IllegalMove):
        found.append(resolve(board, _as_rank(source), _as_rank(target)))
    try:
        found.append(resolve(board, source, target))
    except IllegalMove:
        if not found:
            raise
    if len(set(found)) > 1:
        raise _which(board, found)
    return found[0]


def _as_rank(word: _Named) -> _Named | Rank:
    return Rank(word.pile + 1) if isinstance(word, Place) and word.pile in COLUMNS[1:] else word


def _which(board: Board, moves: list[Move]) -> AmbiguousMove:
    choices = tuple(move_name(board, move) for move in moves[:8])
    return AmbiguousMove(Mistyped.WHICH(moves=choices))


def _steps(words: list[Word]) -> Iterator[_Step]:
    rest = [Sign.BREAK, Sign.BREAK, *reversed(words)]
    while len(rest) > 2:
        word = rest.pop()
        if isinstance(word, Draws):
            if not word.count:
                raise UnreadableText(Mistyped.NO_DRAWS())
            yield from [None] * min(word.count, MOST_TYPED_MOVES + 1)
        elif not isinstance(word, Sign):
            on = rest[-1] is Sign.ON
            yield word, _take_target(word, rest), on
        elif word is not Sign.BREAK:
            raise UnreadableText(Mistyped.NO_SOURCE())


def _take_target(source: Source, rest: list[Word]) -> Target:
    joined = rest[-1] in _JOINS
    if joined:
        rest.pop()
    word = rest[-1]
    if isinstance(word, Draws) or word in (Sign.BREAK, *_JOINS):
        if joined:
            raise UnreadableText(Mistyped.NO_TARGET())
        if isinstance(word, Draws) and isinstance(source, Place) and 0 < source.pile < HOME:
            n = source.pile + 1
            raise AmbiguousMove(Mistyped.CARD_OR_DRAW(number=n, card=Card.of(n, 1)))
        return None
    if not joined and rest[-2] in _JOINS:
        return None  # In `AS 7H-3`, the 7H begins the next move.
    rest.pop()
    return word


def _cards_of(board: Board, source: Source) -> Pile:
    if isinstance(source, Card):
        return (source,)
    if isinstance(source, Rank):
        piles = (board.waste[-1:], *board.up)
        return tuple(card for pile in piles for card in pile if card.rank == source.rank)
    if source.pile == HOME:
        return board.home_tops
    return board.waste[-1:] if source.pile == WASTE else board.up[source.pile]


def _places_of(board: Board, target: Target) -> list[int]:
    if target is None:
        return [HOME, *COLUMNS]
    if isinstance(target, Place):
        if target.pile == WASTE:
            raise IllegalMove(Mistyped.TO_WASTE())
        return [target.pile]
    if isinstance(target, Card):
        if target in board.home_tops:
            return [HOME]
        places = [column for column in COLUMNS if board.up[column][-1:] == (target,)]
        missing = Mistyped.NOT_AN_END(card=target)
    elif isinstance(target, Rank):
        places = [n for n, up in enumerate(board.up) if up and up[-1].rank == target.rank]
        code = Mistyped.NO_END_VOWEL if target.rank in (ACE, 8) else Mistyped.NO_END
        missing = code(rank=rank_field(target.rank))
    else:
        places = [column for column in COLUMNS if not board.up[column]]
        missing = Mistyped.NONE_EMPTY()
    if not places:
        raise IllegalMove(missing)
    return places


def _why_not(board: Board, source: Source, cards: Pile, places: list[int]) -> IllegalMove:
    if isinstance(source, Rank) and not cards:
        return IllegalMove(Mistyped.NO_RANK(rank=rank_field(source.rank)))
    if isinstance(source, Place) and not cards:
        if source.pile in COLUMNS:
            return IllegalMove(Mistyped.COLUMN_EMPTY(column=source.pile + 1))
        return IllegalMove(Mistyped.HOME_EMPTY() if source.pile == HOME else Mistyped.WASTE_EMPTY())
    card, to = cards[-1], places[0]
    if to != HOME:
        # Of a run, explain the card that comes nearest to fitting.
        wanted = board.up[to][-1].rank - 1 if board.up[to] else 13
        card = min(cards, key=lambda card: abs(card.rank - wanted))
    elif len(places) > HOME and board.pile_of(card) is not None:
        return IllegalMove(Mistyped.NOWHERE(card=card))
    try:
        board.play(Move(card, to))
    except IllegalMove as refusal:
        return refusal
    raise AssertionError(f"{card}-{to} is legal but was not listed")


def _gives_away(reason: Message | None, start: Board, now: Board) -> bool:
    """Whether `reason` would tell of a card that only the refused list brought to light."""
    unseen = set(DECK) - _showing(start)
    if not unseen & _showing(now):
        return False
    if reason is None or reason.code in (Mistyped.NO_RANK, Mistyped.WHICH):
        return True
    return any(isinstance(field, Card) and field in unseen for field in reason.fields.values())


def _showing(board: Board) -> set[Card]:
    at_home = (card for card in DECK if card.rank <= board.home[card.suit])
    return {*at_home, *board.view().fan, *(card for up in board.up for card in up)}
