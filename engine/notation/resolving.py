"""Moves as people name them: a move's label, and the move that a source and a target mean."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from engine.board import Board, Pile
from engine.cards import ACE, KING, Card, rank_field
from engine.errors import AmbiguousMove, IllegalMove
from engine.knowledge import Knowledge
from engine.messages import Code, Message, later
from engine.moves import COLUMNS, HOME, WASTE, Move
from engine.notation.tokens import Place, Rank, Source, Target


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


class NoMove(Code):
    WHICH = later("That could be {moves}. Say which.")
    FROM_HOME = later("To bring a card down from home, name it and its column: 5h 3.")
    TO_WASTE = later("Cards reach the waste only by being drawn.")
    NOT_AN_END = later("{card} is not at the end of a column, so nothing can go on it.")
    OTHER_SUIT = later("{card} is home, where only the next card of its suit can go on it.")
    NO_END = later("No column ends in a {rank}; columns run from 1 to 7.")
    NO_END_VOWEL = later("No column ends in an {rank}; columns run from 1 to 7.")
    NO_END_OF_COLOUR = later("No column ends in {cards}.")
    NONE_EMPTY = later("No column is empty.")
    # Translators: {rank} is a rank such as 7 or Queen, or cards such as "7♦ or 7♥".
    NO_RANK = later("No {rank} is showing.")
    HOME_EMPTY = later("Home is empty.")
    WASTE_EMPTY = later("The waste is empty.")
    COLUMN_EMPTY = later("Column {column} is empty.")
    NOT_THERE = later("That card is not in the pile that you named, or cannot be lifted from it.")
    NOWHERE = later(
        "{card} has nowhere to go: columns build down in alternating colours, "
        "and foundations up by suit."
    )


def move_name(board: Board | Knowledge, move: Move) -> Message:
    """The move as on a button: `7♥ → 8♠`. Typed, it reads back as the same move."""
    if move.card is None:
        return MoveName.DRAW() if board.stock else MoveName.RECYCLE()
    if move.to == HOME:
        return MoveName.TO_HOME(card=move.card)
    if board.up[move.to]:
        return MoveName.TO_CARD(card=move.card, target=board.up[move.to][-1])
    if move.to == board.up.index(()):
        return MoveName.TO_EMPTY(card=move.card)
    return MoveName.TO_COLUMN(card=move.card, column=move.to + 1)


def resolve(
    board: Board,
    source: Source,
    target: Target | None = None,
    *,
    origin: Place | None = None,
    avoiding: Collection[Card] = (),
) -> Move:
    """The one legal move from `source` to `target`; with no target, to its best place.

    The card must lie in `origin`, if that is given. No card in `avoiding` is moved or built on.
    """
    cards = _cards_of(board, source)
    places = _places_of(board, target)
    if origin and cards:
        cards = tuple(card for card in cards if board.pile_of(card) == origin.pile)
        if not cards:
            raise IllegalMove(NoMove.NOT_THERE())
    if isinstance(target, Card) and places == [HOME] and cards:
        cards = tuple(card for card in cards if card.suit == target.suit)
        if not cards:
            raise IllegalMove(NoMove.OTHER_SUIT(card=target))
    moves = [
        move
        for move in board.legal_moves()
        if move.card in cards and move.to in places and not _uses(board, move, avoiding)
    ]
    if not moves:
        raise _why_not(board, source, cards, places)
    if target is None:
        if moves[0].card in board.home_tops:
            raise AmbiguousMove(NoMove.FROM_HOME())
        moves = [move for move in moves if move.to == HOME] or moves
        if isinstance(source, Place) and source.pile in COLUMNS:
            moves = [move for move in moves if move.card == moves[0].card]
    if len({move.card for move in moves}) > 1 or (isinstance(target, Rank) and len(moves) > 1):
        raise which(board, moves)
    return moves[0]


def which(board: Board, moves: Sequence[Move]) -> AmbiguousMove:
    return AmbiguousMove(NoMove.WHICH(moves=tuple(move_name(board, move) for move in moves[:8])))


def _uses(board: Board, move: Move, cards: Collection[Card]) -> bool:
    built_on = () if move.to == HOME else board.up[move.to][-1:]
    return any(card in cards for card in (move.card, *built_on))


def _cards_of(board: Board, source: Source) -> Pile:
    if isinstance(source, Card):
        return (source,)
    if isinstance(source, Rank):
        piles = (board.waste[-1:], *board.up)
        return tuple(card for pile in piles for card in pile if source.fits(card))
    if source.pile == HOME:
        return board.home_tops
    return board.waste[-1:] if source.pile == WASTE else board.up[source.pile]


def _places_of(board: Board, target: Target | None) -> list[int]:
    if target is None:
        return [HOME, *COLUMNS]
    if isinstance(target, Place):
        if target.pile == WASTE:
            raise IllegalMove(NoMove.TO_WASTE())
        return [target.pile]
    if isinstance(target, Card):
        if target in board.home_tops:
            return [HOME]
        places = [column for column in COLUMNS if board.up[column][-1:] == (target,)]
        missing = NoMove.NOT_AN_END(card=target)
    elif isinstance(target, Rank):
        places = [column for column, up in enumerate(board.up) if up and target.fits(up[-1])]
        if target.suits is None:
            code = NoMove.NO_END_VOWEL if target.rank in (ACE, 8) else NoMove.NO_END
            missing = code(rank=rank_field(target.rank))
        else:
            missing = NoMove.NO_END_OF_COLOUR(cards=_twins(target))
    else:
        places = [column for column in COLUMNS if not board.up[column]]
        missing = NoMove.NONE_EMPTY()
    if not places:
        raise IllegalMove(missing)
    return places


def _twins(rank: Rank) -> Pile:
    return tuple(filter(rank.fits, (Card.of(rank.rank, suit) for suit in range(4))))


def _why_not(board: Board, source: Source, cards: Pile, places: list[int]) -> IllegalMove:
    if isinstance(source, Rank) and not cards:
        wanted = rank_field(source.rank) if source.suits is None else _twins(source)
        return IllegalMove(NoMove.NO_RANK(rank=wanted))
    if isinstance(source, Place) and not cards:
        if source.pile in COLUMNS:
            return IllegalMove(NoMove.COLUMN_EMPTY(column=source.pile + 1))
        return IllegalMove(NoMove.HOME_EMPTY() if source.pile == HOME else NoMove.WASTE_EMPTY())
    card, to = cards[-1], places[0]
    if to != HOME:
        # Of a run, explain the card that comes nearest to fitting.
        fitting = board.up[to][-1].rank - 1 if board.up[to] else KING
        card = min(cards, key=lambda card: abs(card.rank - fitting))
    if len(places) <= HOME or board.pile_of(card) is None:
        try:
            board.play(Move(card, to))
        except IllegalMove as refusal:
            return refusal
    return IllegalMove(NoMove.NOWHERE(card=card))
