"""A text form for any position, used for storage, the command line and tests.

    1: KH QS | 2: 4D 9C / 7S | stock: 2C 3C | waste: 8D | home: 3H AS | pass: 2 | points: 85

Fields are parted by `|` or new lines, and an empty one may be left out. In a column,
face-down cards stand before the `/`. `home` names each foundation's top card.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import cast

from engine.board import Board, Pile
from engine.cards import DECK, Card
from engine.deals import check_whole_deck
from engine.errors import UnreadableText
from engine.formats.refusals import BadText, Impossible
from engine.knowledge import Knowledge, PartlySeen
from engine.moves import COLUMNS
from engine.rules import Rules

FIELDS = (*"1234567", "stock", "waste", "home", "pass", "points")
_COLUMN_WORD = re.compile(r"^col(umn)? ?(?=[1-7]$)")

Column = tuple[PartlySeen, PartlySeen]
"""Face-down cards and face-up cards, each from the deepest."""


def format_position(board: Board | Knowledge) -> str:
    columns = [
        f"{_codes(down)} / {_codes(up)}" if down else _codes(up)
        for down, up in zip(board.down, board.up, strict=True)
    ]
    tops = tuple(Card.of(height, suit) for suit, height in enumerate(board.home) if height)
    piles = map(_codes, (board.stock, board.waste, tops))
    values = (*columns, *piles, board.pass_number, board.points)
    return " | ".join(f"{name}: {v}" for name, v in zip(FIELDS, values, strict=True) if v)


def parse_position(text: str, rules: Rules, read_cards: Callable[[str], PartlySeen]) -> Knowledge:
    """Read the fields, without asking whether they make a whole position."""
    fields = read_fields(re.split(r"[|\r\n]", text), FIELDS)
    columns = []
    for name in FIELDS[: len(COLUMNS)]:
        down, slash, up = fields[name].rpartition("/")
        columns.append((read_cards(down), read_cards(up)) if slash else _unmarked(read_cards(up)))
    piles = (read_cards(fields[name]) for name in ("stock", "waste", "home"))
    numbers = _whole_number(fields["pass"] or "1"), _whole_number(fields["points"] or "0")
    return from_piles(rules, columns, *piles, numbers=numbers)


def read_piles(text: str, rules: Rules) -> Board:
    """A position as `format_position` wrote it, with every card named by its code."""
    written = parse_position(text, rules, lambda pile: tuple(map(Card.parse, pile.split())))
    return written.imagined(cards=())


def read_fields(parts: Iterable[str], names: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for part in filter(str.strip, parts):
        name, colon, value = part.partition(":")
        name = _COLUMN_WORD.sub("", name.strip())
        if not colon or name not in names:
            raise UnreadableText(
                BadText.UNKNOWN_FIELD(text=repr(name[:20]), fields=", ".join(names))
            )
        if name in found:
            raise UnreadableText(BadText.FIELD_TWICE(name=name))
        found[name] = value.strip()
    return {name: found.get(name, "") for name in names}


def from_piles(
    rules: Rules,
    columns: Sequence[Column],
    stock: PartlySeen,
    waste: PartlySeen,
    at_home: PartlySeen,
    *,
    numbers: tuple[int, int] = (1, 0),
) -> Knowledge:
    """`numbers` are the pass and the points."""
    if len(columns) != len(COLUMNS):
        raise UnreadableText(Impossible.COLUMNS(count=len(columns)))
    down = tuple(down for down, _ in columns)
    up = tuple(all_named(up, f"column {n}'s face-up cards") for n, (_, up) in enumerate(columns, 1))
    tops = all_named(at_home, "the foundations")
    home = tuple(max((c.rank for c in tops if c.suit == suit), default=0) for suit in range(4))
    return Knowledge(rules, down, up, stock, all_named(waste, "the waste"), home, *numbers)


def all_named(cards: PartlySeen, place: str) -> Pile:
    if None in cards:
        raise UnreadableText(BadText.BLANK_IN_VIEW(place=place))
    return cast(Pile, cards)


def check_position(position: Board | Knowledge) -> None:
    """Refuse a position that the rules could not produce."""
    _check_cards(position)
    for column, (down, up) in enumerate(zip(position.down, position.up, strict=True), 1):
        if down and not up:
            raise UnreadableText(Impossible.NOTHING_FACE_UP(column=column))
        if len(down) > 6:
            raise UnreadableText(Impossible.TOO_DEEP(column=column))
        if not all(upper.builds_on(lower) for lower, upper in pairwise(up)):
            raise UnreadableText(Impossible.NOT_A_RUN(column=column))
    if len(position.stock) + len(position.waste) > 24:
        raise UnreadableText(Impossible.STOCK_TOO_LARGE())
    if not 1 <= position.pass_number <= (position.rules.passes or position.pass_number):
        raise UnreadableText(Impossible.NO_SUCH_PASS(number=position.pass_number))


def _check_cards(position: Board | Knowledge) -> None:
    at_home = [card for card in DECK if card.rank <= position.home[card.suit]]
    piles = (*position.down, *position.up, position.stock, position.waste, at_home)
    places = [card for pile in piles for card in pile]
    named = [card for card in places if card]
    if len(named) == len(places):
        check_whole_deck(named)
    elif repeated := [card.code for card, count in Counter(named).items() if count > 1]:
        raise UnreadableText(Impossible.REPEATED(cards=" ".join(repeated)))
    elif len(places) != len(DECK):
        raise UnreadableText(Impossible.NOT_52(count=len(places)))


def _unmarked(cards: PartlySeen) -> Column:
    """A column with no `/`: only the `??` that it begins with are face down."""
    blanks = next((at for at, card in enumerate(cards) if card), len(cards))
    return cards[:blanks], cards[blanks:]


def _codes(pile: PartlySeen) -> str:
    return " ".join([card.code if card else "??" for card in pile])


def _whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise UnreadableText(BadText.NOT_A_NUMBER(text=repr(text[:20])))
    return int(text)
