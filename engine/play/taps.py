"""A tap: the moves that a player chose, and those that follow by themselves.

Safe cards go home, and the stock turns while there is nothing to play. Whether it turns once more
is always decided from cards that the player has seen by then.
"""

from __future__ import annotations

from collections.abc import Sequence

from engine.board import Board
from engine.cards import KING, Card
from engine.errors import IllegalMove
from engine.game import MAX_ACTIONS, Game
from engine.knowledge import CardSet, shown_by
from engine.messages import Code, later, later_n
from engine.moves import COLUMNS, DRAW, HOME, Line, Move
from engine.play.finishing import finish_is_known, simple_finish
from engine.play.usefulness import is_safe, useful_moves, with_a_place
from engine.play.ways_forward import rearrangements
from engine.refusals import Illegal
from engine.stock import can_draw_free, comes_round_again, reach, recycle_is_free, recycle_points


class TapRefusal(Code):
    COSTS_A_PASS = later("Going on needs a recycle, which uses up a pass. Recycle if you want to.")
    COSTS_POINTS = later_n(
        "Going on needs a recycle, which costs {n} point. Recycle if you want to.",
        "Going on needs a recycle, which costs {n} points. Recycle if you want to.",
    )
    NOTHING_COMING = later("No card that a free draw can reach has a place.")
    NOT_SEEN = later("That move needs a card that you have not seen yet.")


def play_tap(game: Game, moves: Sequence[Move], *, autoplay: bool, auto_turn: bool = False) -> Game:
    """Make `moves` and what follows from them, as one tap that one undo takes back."""
    played = game.play(moves)
    tap, board, room = list(moves), played.board, MAX_ACTIONS - game.moves
    while len(tap) < room and not board.won:
        if autoplay and (card := _safe_card(board, played)):
            tap.append(Move(card, HOME))
        elif auto_turn and _should_turn(board, game.recalled):
            tap.append(DRAW)
        else:
            break
        board = board.play(tap[-1])
    return played if len(tap) == len(moves) else game.play(tap)


def check_seen(game: Game, moves: Sequence[Move]) -> None:
    """Refuse `moves` unless the player can tell, from the cards seen so far, that they are legal.

    The refusal depends on no unseen card, so it cannot be used to probe for one. A first move
    meets only face-up cards, and every refusal of a longer line is worded alike.
    """
    board, seen = game.board, game.seen
    if len(moves) == 1:
        board.play(moves[0])
        return
    for move in moves:
        if move.card is not None:
            target = board.up[move.to][-1:] if move.to in COLUMNS else ()
            if not all(seen >> card & 1 for card in (move.card, *target)):
                raise IllegalMove(TapRefusal.NOT_SEEN())
        try:
            board = board.play(move)
        except IllegalMove:
            raise IllegalMove(TapRefusal.NOT_SEEN()) from None


def worth_drawing(board: Board, seen: CardSet) -> bool:
    """Whether free draws lead to an unseen card, or to a seen one that can be played."""
    wanted, free = _worth_stopping_at(board), recycle_is_free(board)
    return any(
        way.draws and (free or not way.recycles) and (card in wanted or not seen >> card & 1)
        for card, way in reach(board).items()
    )


def next_playable(game: Game) -> Line:
    """The free draws up to the next card that can be played, or up to the last that is unseen."""
    board, draws = game.board, 0
    check_free_draw(board)
    while worth_drawing(board, game.recalled | shown_by(board)):
        board, draws = board.play(DRAW), draws + 1
        if _stop_here(board):
            break
    if not draws:
        raise IllegalMove(TapRefusal.NOTHING_COMING())
    return (DRAW,) * draws


def _safe_card(board: Board, game: Game) -> Card | None:
    # Taking a waste card at draw 3 would regroup the stock, which is the player's choice.
    piles = (*board.up, board.waste) if board.rules.draw == 1 else board.up
    safe = (pile[-1] for pile in piles if pile and is_safe(board, pile[-1]))
    # A card that has been home and is back in a column was brought down on purpose.
    return next((card for card in safe if not game.has_been_home(card)), None)


def _should_turn(board: Board, recalled: CardSet) -> bool:
    seen = recalled | shown_by(board)
    if not can_draw_free(board) or useful_moves(board) or _stop_here(board):
        return False
    if finish_is_known(board, seen) and simple_finish(board):
        return False
    return worth_drawing(board, seen)


def _stop_here(board: Board) -> bool:
    """Whether drawing past the waste's top card would be a decision, which is the player's."""
    if not board.waste:
        return False
    card = board.waste[-1]
    if card in _worth_stopping_at(board):
        return True
    if comes_round_again(board):
        return False
    found = rearrangements(board)
    return card in found.places or bool(found.progress and not useful_moves(board))


def _worth_stopping_at(board: Board) -> set[Card]:
    """The cards with a place, and the Kings too if one move would empty a column."""
    cards = with_a_place(board)
    floors = (up[0] for down, up in zip(board.down, board.up, strict=True) if up and not down)
    if any(card in cards and card.rank != KING for card in floors):
        cards.update(Card.of(KING, suit) for suit in range(4))
    return cards


def check_free_draw(board: Board) -> None:
    """Raises `IllegalMove` unless there is a draw that costs nothing."""
    if board.won:
        raise IllegalMove(Illegal.ALREADY_WON())
    if not can_draw_free(board):
        board.play(DRAW)  # If there is no draw at all, that refusal says why.
        points = recycle_points(board)
        raise IllegalMove(
            TapRefusal.COSTS_A_PASS() if board.rules.passes else TapRefusal.COSTS_POINTS(n=points)
        )
