"""Messages that name a tap before it is made, and tell of it afterwards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from engine.board import Board
from engine.messages import Code, Dollars, Message, Series, later, later_n
from engine.moves import DRAW, Move
from engine.notation.resolving import move_name
from engine.play.choices import steps_of
from engine.rules import Scoring
from engine.stock import uses_a_free_recycle

_MOST_NAMED = 4
"""Moves or cards that are named one by one. Any more are counted."""


class TapName(Code):
    MOVES = "{moves}"
    # Translators: A button that draws up to a card of the stock, then plays it. Keep it short.
    FROM_STOCK = later("Stock: {moves}")
    # Translators: In a list of moves on a button, as in "7♥ → 8♠, 3 more". Keep it short.
    MORE = later_n("{n} more", "{n} more")
    DRAWS = later_n("Draw {n} time", "Draw {n} times")
    # Translators: A button, and a list of what it costs, as in "Recycle (-100, 1 pass)".
    PRICED = later("{button} ({costs})")


class Cost(Code):
    MOVES = later_n("{n} move", "{n} moves")
    PASSES = later_n("{n} pass", "{n} passes")
    # Translators: On a button that uses up one of the recycles that cost no points. Keep it short.
    FREE_RECYCLES = later_n("{n} free recycle", "{n} free recycles")


class Narration(Code):
    # Translators: {moves} is a list such as "7♥ → 8♠, 6♣ → 7♥".
    MOVED = later("{moves}.")
    MOVED_MANY = later_n("Made {n} move.", "Made {n} moves.")
    DREW = later("Drew {card}.")
    DREW_TO = later_n("Drew {n} time, to {card}.", "Drew {n} times, to {card}.")
    DREW_ROUND_TO = later_n(
        "Drew {n} time, to {card}, recycling on the way.",
        "Drew {n} times, to {card}, recycling on the way.",
    )
    DREW_AND_RECYCLED = later_n(
        "Drew {n} time, then recycled the waste.", "Drew {n} times, then recycled the waste."
    )
    RECYCLED = later("Recycled the waste.")
    # Translators: {cards} names {n} cards, as in "A♠, 2♠".
    WENT_HOME = later_n("{cards} went home.", "{cards} went home.")
    MANY_WENT_HOME = later_n("{n} card went home.", "{n} cards went home.")
    TURNED_TO = later("The stock turned to {card}.")
    TURNED = later("The stock turned.")


def tap_name(
    board: Board, moves: Sequence[Move], most_named: int | None = None, *, ranked: bool = False
) -> Message:
    """The label of a button that makes `moves`, with all that they cost.

    Of more than `most_named` moves, some are only counted. The last is what the others are for, so
    it is named if there is room. A `ranked` game is played for the fewest moves, so it counts those
    in place of the score.
    """
    boards = list(accumulate(moves, Board.play, initial=board))
    names = list(_names(boards, moves))
    if most_named and len(names) > most_named:
        first, last = max(most_named - 2, 1), len(names) - (most_named > 2)
        names[first:last] = [TapName.MORE(n=last - first)]
    name = names[0] if len(names) == 1 else TapName.MOVES(moves=Series(names))
    costs = Series(_costs(boards, moves, ranked=ranked))
    return TapName.PRICED(button=name, costs=costs) if costs else name


def _names(boards: Sequence[Board], moves: Sequence[Move]) -> Iterator[Message]:
    """One for each card move, and one for any draws that do not lead to the card played next."""
    start = 0
    for step in steps_of(tuple(moves)):
        move, draws = step[-1], step.count(DRAW)
        before, drawn = boards[start], boards[start + draws]
        if draws and move.card in drawn.waste:
            yield TapName.FROM_STOCK(moves=move_name(drawn, move))
        else:
            if draws:
                recycles = drawn.pass_number - before.pass_number
                yield TapName.DRAWS(n=draws - recycles) if draws > 1 else move_name(before, DRAW)
            if move.card:
                yield move_name(drawn, move)
        start += len(step)


def _costs(
    boards: Sequence[Board], moves: Sequence[Move], *, ranked: bool
) -> Iterator[Message | Dollars | int]:
    rules, changes = boards[0].rules, list(pairwise(boards))
    recycled = [before for before, after in changes if after.pass_number > before.pass_number]
    if ranked:
        if recycled or (DRAW in moves and len(moves) > 1):
            yield Cost.MOVES(n=len(moves))
    else:
        if lost := sum(max(before.score - after.score, 0) for before, after in changes):
            vegas = rules.scoring is Scoring.VEGAS
            yield Dollars(-lost) if vegas else -lost
        # The Recycle button says as much by its name.
        if len(moves) > 1 and (free := sum(map(uses_a_free_recycle, recycled))):
            yield Cost.FREE_RECYCLES(n=free)
    if rules.passes and recycled:
        yield Cost.PASSES(n=len(recycled))


def narrate(board: Board, chosen: Sequence[Move], automatic: Sequence[Move]) -> tuple[Message, ...]:
    """What happened on `board`: the moves that the player chose, then those that followed."""
    names, start = [], board
    for move in chosen:
        names += [move_name(board, move)] if move.card else []
        board = board.play(move)
    if not names:
        told = [_draws(start, board, len(chosen))]
    elif len(names) <= _MOST_NAMED:
        told = [Narration.MOVED(moves=Series(names))]
    else:
        told = [Narration.MOVED_MANY(n=len(chosen))]

    sent_home = [move.card for move in automatic if move.card]
    if len(sent_home) > _MOST_NAMED:
        told.append(Narration.MANY_WENT_HOME(n=len(sent_home)))
    elif sent_home:
        told.append(Narration.WENT_HOME(cards=Series(sent_home), n=len(sent_home)))
    if DRAW in automatic:
        waste = board.play_all(automatic).waste
        ends_on_a_draw = waste and automatic[-1] == DRAW
        told.append(Narration.TURNED_TO(card=waste[-1]) if ends_on_a_draw else Narration.TURNED())
    return tuple(told)


def _draws(before: Board, after: Board, moves: int) -> Message:
    recycles = after.pass_number - before.pass_number
    draws = moves - recycles
    if not after.waste:
        return Narration.DREW_AND_RECYCLED(n=draws) if draws else Narration.RECYCLED()
    if recycles:
        return Narration.DREW_ROUND_TO(n=draws, card=after.waste[-1])
    if draws == 1:
        return Narration.DREW(card=after.waste[-1])
    return Narration.DREW_TO(n=draws, card=after.waste[-1])
