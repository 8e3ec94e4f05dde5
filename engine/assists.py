"""What saves a player taps: autoplay, Skip, the moves worth a button, and the finish."""

from __future__ import annotations

from collections.abc import Sequence

from engine import scoring
from engine.board import Board
from engine.cards import KING, Card, Suit
from engine.errors import IllegalMove
from engine.game import MAX_ACTIONS, Game
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from engine.rules import Scoring


def is_safe(board: Board, card: Card) -> bool:
    """Whether `card` can go home, and no later move could need it in a column."""
    return board.goes_home(card) and all(
        card.rank <= board.home[suit] + (3 if suit.red == card.red else 2) for suit in Suit
    )


def play_with_autoplay(game: Game, moves: Sequence[Move]) -> Game:
    """Make `moves` and send safe cards home after them, as one tap."""
    tap, played = list(moves), game.play(moves)
    board = played.board
    while game.moves + len(tap) < MAX_ACTIONS:
        # Taking a waste card at draw 3 would regroup the stock, which is the player's choice.
        piles = (*board.up, board.waste) if board.rules.draw == 1 else board.up
        safe = (pile[-1] for pile in piles if pile and is_safe(board, pile[-1]))
        # A card that has been home and is back in a column was brought down on purpose.
        card = next((card for card in safe if not played.has_been_home(card)), None)
        if card is None:
            break
        tap.append(Move(card, HOME))
        board = board.play(tap[-1])
    return played if len(tap) == len(moves) else game.play(tap)


def recycle_points(board: Board) -> int:
    """The points that recycling now would take from the score shown."""
    if board.rules.scoring is Scoring.VEGAS:
        return 0
    return min(board.points, scoring.recycle_cost(board.rules, board.pass_number))


def can_skip(board: Board) -> bool:
    free_recycle = not board.rules.passes and not recycle_points(board)
    return bool(board.stock or (board.waste and free_recycle))


def skip(board: Board) -> tuple[Move, ...]:
    """The draws that reach the next playable card, a recycle that costs, or one full round."""
    if not can_skip(board):
        board.play(DRAW)  # If there is no draw at all, that refusal says why.
        cost = "a pass" if board.rules.passes else f"{recycle_points(board)} points"
        raise IllegalMove(f"Skip never pays for a recycle, and this one costs {cost}.")
    start, draws, recycled = len(board.waste), 0, False
    while can_skip(board):
        recycled = recycled or not board.stock
        board, draws = board.play(DRAW), draws + 1
        if board.waste and has_place(board, board.waste[-1]):
            break
        if recycled and len(board.waste) >= start:
            break
    return (DRAW,) * draws


def has_place(board: Board, card: Card) -> bool:
    return board.goes_home(card) or bool(board.columns_for(card))


def sort_moves(board: Board) -> tuple[list[Move], list[Move]]:
    """The legal card moves in board order: the useful ones, then all the others."""
    useful: list[Move] = []
    others: list[Move] = []
    for move in board.legal_moves():
        if move.card is not None:
            (useful if _is_useful(board, move.card, move.to) else others).append(move)
    return useful, others


def _is_useful(board: Board, card: Card, to: int) -> bool:
    if to == HOME:
        return True
    if not board.up[to] and to != board.up.index(()):
        return False  # One empty column is as good as another.
    source = board.pile_of(card)
    if source not in COLUMNS or source is None:
        return source == WASTE
    at = board.up[source].index(card)
    if at:
        return board.goes_home(board.up[source][at - 1])
    return bool(board.down[source]) or card.rank != KING


def simple_finish(board: Board) -> tuple[Move, ...]:
    """A winning line from a board with no face-down card, or nothing if plain play fails."""
    if any(board.down):
        return ()
    # Parking waste cards in columns spares recycles; at draw 3 it can also regroup them badly.
    return _play_out(board, park=True) or _play_out(board, park=False)


def _play_out(board: Board, *, park: bool) -> tuple[Move, ...]:
    line: list[Move] = []
    idle_recycles = 0
    while not board.won:
        tops = [pile[-1] for pile in (*board.up, board.waste) if pile]
        if ready := [card for card in tops if board.goes_home(card)]:
            move = Move(min(ready), HOME)
        elif park and board.waste and (columns := board.columns_for(board.waste[-1])):
            move = Move(board.waste[-1], columns[0])
        elif board.can_draw and idle_recycles < 2:
            move = DRAW
        else:
            return ()
        idle_recycles = idle_recycles + (not board.stock) if move == DRAW else 0
        line.append(move)
        board = board.play(move)
    return tuple(line)
