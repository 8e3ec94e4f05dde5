"""Positions for the coach's tests, as a player knows them."""

import random
from dataclasses import replace
from functools import cache

from engine import Card
from engine.coach import play
from engine.knowledge import Knowledge, shown_by
from engine.messages import Message
from tests.known import dealt, position


def knowing(text, draw=1, passes=0):
    """The knowledge of a position in which the stock's named cards, and no others, were seen."""
    board = position(text, draw, passes)
    named = sum(1 << card for card in board.stock if card.code in text)
    return Knowledge.of(board, named)


def along(board, moves):
    """The board and the knowledge before each of `moves`."""
    seen = 0
    for move in moves:
        seen |= shown_by(board)
        yield board, Knowledge.of(board, seen)
        board = board.play(move)


@cache
def coached(number, draw=1, passes=0):
    board = dealt(number, draw, passes)
    return board, play(board, samples=0)


def wandered(board, moves, seed):
    """Where a careless player gets to, and what they have seen, perhaps after taking moves back."""
    dice, boards, seen = random.Random(seed), [board], shown_by(board)
    while len(boards) <= moves and (legal := boards[-1].legal_moves()):
        boards.append(boards[-1].play(dice.choice(legal)))
        seen |= shown_by(boards[-1])
    board = dice.choice([boards[-1], dice.choice(boards)])
    return board, seen


def swapped(board, one, other):
    def pile(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    return replace(board, down=tuple(map(pile, board.down)), stock=pile(board.stock))


def cards_named(message):
    for value in message.fields.values():
        if isinstance(value, Message):
            yield from cards_named(value)
        elif isinstance(value, Card):
            yield value
