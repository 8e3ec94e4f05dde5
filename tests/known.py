"""Deals with known results, and positions written as text."""

import csv
from dataclasses import replace
from pathlib import Path

from engine import Board, Deal, Rules
from engine.cards import DECK
from engine.formats.position_text import check_position, read_piles

RULE_SETS = [Rules(draw, passes) for draw in (1, 3) for passes in (0, 3, 1)]


def table(name):
    with (Path(__file__).parent / "data" / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


WINS = table("wins")
VERDICTS = table("verdicts")
SHORTEST = table("shortest")
HARD_TO_SHORTEN = (
    "8C8H8DTCTD7S8S7CKD4C9S5DKHQCKSJH3H7DAC2STHAH2CADTS9C"
    "JD6CAS6DJC5S5H5C6HJS9H6S4S3DQSKC2D2H4H3CQH3S4D9DQD7H"
)
"""It can be won in 132 moves at draw 1."""


def dealt(number, draw=1, passes=0, scoring="standard"):
    return Board.deal(Deal.numbered(int(number)), Rules(int(draw), int(passes), scoring))


def position(text, draw=1, passes=0, scoring="standard"):
    """A position from the cards that matter.

    Cards not named go face down under the columns that have cards, then to the stock's end.
    """
    rules = Rules(draw, passes, scoring)
    board = read_piles(text, rules)
    named = {card for pile in (*board.down, *board.up, board.stock, board.waste) for card in pile}
    rest = [card for card in DECK if card not in named and card.rank > board.home[card.suit]]
    down = list(board.down)
    for column in range(7):
        room = 6 - len(down[column]) if board.up[column] else 0
        down[column], rest = (*rest[:room], *down[column]), rest[room:]
    board = replace(board, down=tuple(down), stock=(*board.stock, *rest))
    check_position(board)
    return board
