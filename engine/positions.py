"""A text form for any position, used for storage, the command line and tests.

    1: KH QS | 2: 4D 9C / 7S | stock: 2C 3C | waste: 8D | home: 3H AS | pass: 2 | points: 85

Fields are parted by `|` or new lines, and an empty one may be left out. In a column,
face-down cards stand before the `/`. `home` names each foundation's top card.

The readers here take only what `format_position` writes. `engine.formats` reads what people write.
"""

import re
from collections import Counter
from itertools import pairwise

from engine.board import Board, Pile
from engine.cards import DECK, Card
from engine.deals import check_whole_deck
from engine.errors import UnreadableText
from engine.knowledge import Knowledge, PartlySeen
from engine.rules import Rules

FIELDS = (*"1234567", "stock", "waste", "home", "pass", "points")


def format_position(board: Board | Knowledge) -> str:
    columns = [
        f"{_codes(down)} / {_codes(up)}" if down else _codes(up)
        for down, up in zip(board.down, board.up, strict=True)
    ]
    tops = tuple(Card.of(height, suit) for suit, height in enumerate(board.home) if height)
    piles = map(_codes, (board.stock, board.waste, tops))
    values = (*columns, *piles, board.pass_number, board.points)
    return " | ".join(f"{name}: {v}" for name, v in zip(FIELDS, values, strict=True) if v)


def parse_position(text: str, rules: Rules) -> Board:
    """Read a position with every card named, and check it."""
    board = read_piles(text, rules)
    check_position(board)
    return board


def check_position(position: Board | Knowledge) -> None:
    """Refuse a position that the rules could not produce."""
    _check_cards(position)
    for column, (down, up) in enumerate(zip(position.down, position.up, strict=True), 1):
        if down and not up:
            raise UnreadableText(f"Column {column} needs a face-up card.")
        if len(down) > 6:
            raise UnreadableText(f"Column {column} has more than 6 face-down cards.")
        if not all(upper.builds_on(lower) for lower, upper in pairwise(up)):
            raise UnreadableText(
                f"Column {column} must build down in alternating colours, "
                "unless its first cards are marked as face down."
            )
    if len(position.stock) + len(position.waste) > 24:
        raise UnreadableText("The stock and the waste hold at most 24 cards together.")
    if not 1 <= position.pass_number <= (position.rules.passes or position.pass_number):
        raise UnreadableText(f"These rules have no pass {position.pass_number}.")


def _check_cards(position: Board | Knowledge) -> None:
    at_home = [card for card in DECK if card.rank <= position.home[card.suit]]
    piles = (*position.down, *position.up, position.stock, position.waste, at_home)
    places = [card for pile in piles for card in pile]
    named = [card for card in places if card]
    if len(named) == len(places):
        check_whole_deck(named)
    elif repeated := [card.code for card, count in Counter(named).items() if count > 1]:
        raise UnreadableText(f"No card may appear twice (repeated: {' '.join(repeated)}).")
    elif len(places) != len(DECK):
        raise UnreadableText(
            f"This has {len(places)} cards, not 52. "
            "Write ?? for each unseen card, in the stock as well as in the columns."
        )


def read_piles(text: str, rules: Rules) -> Board:
    """Read the fields, without asking whether they make a whole position."""
    fields = dict.fromkeys(FIELDS, "")
    for part in re.split(r"[|\r\n]", text):
        name, colon, value = part.strip().partition(":")
        if colon and name.lower() in fields:
            fields[name.lower()] = value.strip().upper()
        elif name:
            raise UnreadableText(f"{name[:20]!r} is not one of the fields {', '.join(FIELDS)}.")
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
        whole_number(fields["pass"] or "1"),
        whole_number(fields["points"] or "0"),
    )


def _codes(pile: PartlySeen) -> str:
    return " ".join([card.code if card else "??" for card in pile])


def _cards(text: str) -> Pile:
    return tuple(map(Card.parse, text.split()))


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise UnreadableText(f"{text[:20]!r} is not a whole number.")
    return int(text)
