"""A text form for any position, used for storage, the command line and tests.

    1: KH QS | 2: 4D 9C / 7S | stock: 2C 3C | waste: 8D | home: 3H AS | pass: 2 | points: 85

Fields are parted by `|` or new lines, and an empty one may be left out. In a column,
face-down cards stand before the `/`. `home` names each foundation's top card.
"""

import re
from itertools import pairwise

from engine.board import Board, Pile
from engine.cards import DECK, Card
from engine.deals import check_whole_deck
from engine.errors import UnreadableText
from engine.moves import COLUMNS
from engine.rules import Rules

_FIELDS = (*"1234567", "stock", "waste", "home", "pass", "points")


def format_position(board: Board) -> str:
    columns = [
        f"{_codes(down)} / {_codes(up)}" if down else _codes(up)
        for down, up in zip(board.down, board.up, strict=True)
    ]
    piles = map(_codes, (board.stock, board.waste, board.home_tops))
    values = (*columns, *piles, board.pass_number, board.points)
    return " | ".join(f"{name}: {v}" for name, v in zip(_FIELDS, values, strict=True) if v)


def parse_position(text: str, rules: Rules) -> Board:
    """Read a position, refusing one that the rules could not produce."""
    board = read_piles(text, rules)
    at_home = [card for card in DECK if card.rank <= board.home[card.suit]]
    piles = (*board.down, *board.up, board.stock, board.waste, at_home)
    check_whole_deck(card for pile in piles for card in pile)
    for column in COLUMNS:
        down, up = board.down[column], board.up[column]
        if down and not up:
            raise UnreadableText(f"Column {column + 1} needs a face-up card.")
        if len(down) > 6:
            raise UnreadableText(f"Column {column + 1} has more than 6 face-down cards.")
        if not all(upper.builds_on(lower) for lower, upper in pairwise(up)):
            raise UnreadableText(f"Column {column + 1} must build down in alternating colours.")
    if len(board.stock) + len(board.waste) > 24:
        raise UnreadableText("The stock and the waste hold at most 24 cards together.")
    if not 1 <= board.pass_number <= (rules.passes or board.pass_number):
        raise UnreadableText(f"These rules have no pass {board.pass_number}.")
    return board


def read_piles(text: str, rules: Rules) -> Board:
    """Read the fields, without asking whether they make a whole position."""
    fields = dict.fromkeys(_FIELDS, "")
    for part in re.split(r"[|\r\n]", text):
        name, colon, value = part.strip().partition(":")
        if colon and name.lower() in fields:
            fields[name.lower()] = value.strip().upper()
        elif name:
            raise UnreadableText(f"{name[:20]!r} is not one of the fields {', '.join(_FIELDS)}.")
    columns = [fields[name].rpartition("/") for name in "1234567"]
    home = [0, 0, 0, 0]
    for card in _cards(fields["home"]):
        home[card.suit] = max(home[card.suit], card.rank)
    return Board(
        rules,
        tuple(_cards(down) for down, _, _ in columns),
        tuple(_cards(up) for _, _, up in columns),
        _cards(fields["stock"]),
        _cards(fields["waste"]),
        tuple(home),
        _number(fields["pass"] or "1"),
        _number(fields["points"] or "0"),
    )


def _codes(pile: Pile) -> str:
    return " ".join([card.code for card in pile])


def _cards(text: str) -> Pile:
    return tuple(map(Card.parse, text.split()))


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise UnreadableText(f"{text[:20]!r} is not a whole number.")
    return int(text)
