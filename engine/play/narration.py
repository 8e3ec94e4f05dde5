"""Messages that name a tap before it is made, and tell of it afterwards."""

from __future__ import annotations

from collections.abc import Sequence

from engine.board import Board
from engine.messages import Code, Message, Series, later, later_n
from engine.moves import DRAW, Move
from engine.notation.resolving import move_name
from engine.stock import recycle_points

_MOST_NAMED = 4
"""Moves or cards that are named one by one. Any more are counted."""


class TapName(Code):
    MOVES = "{moves}"
    # Translators: A button that draws up to a card of the stock, then plays it. Keep it short.
    FROM_STOCK = later("Stock: {moves}")
    # Translators: Ends a list of moves on a button, as in "7♥ → 8♠, 3 more". Keep it short.
    MORE = later_n("{n} more", "{n} more")
    DRAWS = later_n("Draw {n} time", "Draw {n} times")
    # Translators: A button, and the points that it costs.
    FOR_POINTS = later("{button} (-{points})")
    # Translators: A button that uses up trips through the stock.
    FOR_PASSES = later_n("{button} ({n} pass)", "{button} ({n} passes)")
    FOR_BOTH = later_n("{button} (-{points}, {n} pass)", "{button} (-{points}, {n} passes)")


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


def tap_name(board: Board, moves: Sequence[Move], most_named: int | None = None) -> Message:
    """The label of a button that makes `moves`, with anything that its recycles cost.

    Of more than `most_named` card moves, the later ones are only counted.
    """
    names, points, recycles = [], 0, 0
    name = move_name(board, moves[0])
    for index, move in enumerate(moves, 1):
        if move.card:
            names.append(move_name(board, move))
        elif not board.stock:
            points, recycles = points + recycle_points(board), recycles + 1
        if index < len(moves):
            board = board.play(move)
    if most_named and len(names) > most_named:
        named = max(most_named - 1, 1)
        names[named:] = [TapName.MORE(n=len(names) - named)]
    if len(moves) > 1 and not names:
        name = TapName.DRAWS(n=len(moves) - recycles)
    elif len(moves) > 1:
        name = (TapName.FROM_STOCK if DRAW in moves else TapName.MOVES)(moves=Series(names))
    if board.rules.passes and recycles:
        priced = TapName.FOR_BOTH if points else TapName.FOR_PASSES
        return priced(button=name, points=points, n=recycles)
    return TapName.FOR_POINTS(button=name, points=points) if points else name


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
