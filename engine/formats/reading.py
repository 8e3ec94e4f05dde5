"""Deals and positions in the forms that people and other programs share."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from enum import StrEnum

from engine.board import Pile
from engine.cards import ACE, KING, Card
from engine.deals import LAST_DEAL, Deal
from engine.errors import UnreadableText
from engine.formats.position_text import Column, all_named, from_piles, parse_position, read_fields
from engine.formats.refusals import BadFormat
from engine.formats.remarks import without_remarks
from engine.formats.written import WrittenLayout, read_cards
from engine.knowledge import Knowledge
from engine.moves import COLUMNS
from engine.notation.spelling import plain_text
from engine.rules import Rules

_LONGEST_TEXT = 20_000
_NUMBER_CARD = re.compile("[0-9] ?[cdhs♣♦♥♠]|[cdhs♣♦♥♠][0-9]")
_FEWEST_NUMBER_CARDS = 3
"""A text with fewer is not taken for a list of cards with a fault in it."""
_TITLE = re.compile(r"^deal ?:?\s*")
"""MinimalKlondike prints `Deal:` before its digits."""


class Format(StrEnum):
    COLUMNS = "columns"
    """52 cards, a column at a time: our 104 characters."""
    ROWS = "rows"
    """52 cards, a row at a time as they are dealt."""
    DIGITS = "digits"
    POSITION = "position"
    PYSOL = "pysol"
    SOLVITAIRE = "solvitaire"
    PILES = "piles"
    """The numbered piles that Klondike-Solver prints."""


class TwoDeals(UnreadableText):
    """The text is a different deal in each of two formats."""


def read_layout(text: str, rules: Rules, form: Format | None = None) -> WrittenLayout:
    """The one deal or position in `text`. A deal's number is read under any `form`."""
    if len(text) > _LONGEST_TEXT:
        raise UnreadableText(BadFormat.TOO_LONG())
    text = "".join(line for _, line in without_remarks(text.splitlines()))
    plain = _bare(text)
    if number := re.fullmatch(r"#?([0-9]{1,103})", plain):
        return WrittenLayout.of_deal(Deal.numbered(int(number[1])), rules, int(number[1]))
    match form or format_of(plain):
        case Format.DIGITS:
            return WrittenLayout.of_deal(_dealt_in_rows(_digit_cards(plain)), rules)
        case Format.POSITION:
            return WrittenLayout.of_position(
                parse_position(plain, rules, read_cards), all_seen=True
            )
        case Format.PYSOL:
            return _pysol(plain, rules)
        case Format.SOLVITAIRE:
            return _solvitaire(text, rules)
        case Format.PILES:
            return _numbered_piles(plain, rules)
        case _:
            return WrittenLayout.of_deal(_card_list(plain, form), rules)


def format_of(text: str) -> Format:
    """The format that `text`, or its first line, is written in. A list of cards is `COLUMNS`."""
    text = _bare(text)
    if text.startswith(("{", "[")):
        return Format.SOLVITAIRE
    if re.search(r"(?m)^ ?(talon|foundations) ?:", text):
        return Format.PYSOL
    if re.match(r"0 ?:", text):
        return Format.PILES
    if ":" in text and not re.match(r"https?:|game ?:|<", text):
        return Format.POSITION
    return Format.DIGITS if re.fullmatch(r"[0-9\s]{104,}", text) else Format.COLUMNS


def _bare(text: str) -> str:
    """Plain text, without the quotes round it or a title before it."""
    return _TITLE.sub("", plain_text(text).strip(" \n\"'`“”,;"))


def _card_list(text: str, form: Format | None) -> Deal:
    if re.match(r"<[?!]|<[a-z]{3}", text):
        raise UnreadableText(BadFormat.XML())
    if re.search(r"game ?[:=]|^game #?[0-9]", text):
        raise UnreadableText(BadFormat.GAME_NUMBER())
    if len(_NUMBER_CARD.findall(text)) < _FEWEST_NUMBER_CARDS:
        raise UnreadableText(BadFormat.UNKNOWN(last=str(LAST_DEAL)))
    cards = read_cards(text)
    if len(cards) != 52:
        raise UnreadableText(BadFormat.NOT_52(last=str(LAST_DEAL), count=len(cards)))
    named = all_named(cards, "a list of cards")
    deal = _dealt_in_rows(named) if form is Format.ROWS else Deal(named)
    if form is None and re.search(r"[\s,;]", text):
        raise TwoDeals(BadFormat.ROWS_OR_COLUMNS())
    return deal


def _dealt_in_rows(cards: Pile) -> Deal:
    Deal(cards)  # Refuses anything but a whole deck.
    dealt_to = [column for row in COLUMNS for column in COLUMNS[row:]]
    in_columns = sorted(range(len(dealt_to)), key=dealt_to.__getitem__)
    return Deal((*(cards[at] for at in in_columns), *cards[len(dealt_to) :]))


def _digit_cards(text: str) -> Pile:
    digits = "".join(text.split())
    if not re.fullmatch("[0-9]{156}", digits):
        raise UnreadableText(BadFormat.NOT_156_DIGITS(count=len(digits)))
    cards = []
    for number, group in enumerate(re.findall("...", digits), 1):
        rank, suit = divmod(int(group), 10)
        if not (ACE <= rank <= KING and 1 <= suit <= 4):
            raise UnreadableText(BadFormat.BAD_DIGITS(number=number, text=group))
        cards.append(Card.of(rank, suit - 1))
    return tuple(cards)


def _pysol(text: str, rules: Rules) -> WrittenLayout:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    labelled = [line for line in lines if re.match("[a-z]+ ?:", line)]
    fields = read_fields(labelled, ("talon", "waste", "foundations"))
    columns: list[Column] = []
    for line in (line.removeprefix(":") for line in lines if line not in labelled):
        down, _, up = line.rpartition(">")
        if not re.fullmatch(r"( ?<[^<>]+>)*", down and f"{down}>"):
            raise UnreadableText(BadFormat.BRACKETS_NOT_FIRST(column=len(columns) + 1))
        columns.append((read_cards(re.sub("[<>]", " ", down)), read_cards(up)))
    tops = re.sub(r"[cdhs]-0|([cdhs])-(\w+)", r"\2\1", fields["foundations"])
    # Klondike-Solver writes `waste ==> stock <==`, each from its top card.
    drawn, _, to_draw = fields["talon"].removesuffix("<==").rpartition("==>")
    stock, waste = read_cards(to_draw), read_cards(fields["waste"]) + read_cards(drawn)[::-1]
    written = from_piles(rules, _turned_down(columns), stock, waste, read_cards(tops))
    return _from_another_program(written)


def _solvitaire(text: str, rules: Rules) -> WrittenLayout:
    try:
        fields = json.loads(re.sub("[“”]", '"', text.strip("\n`")))
    except (ValueError, RecursionError) as error:
        raise UnreadableText(BadFormat.BROKEN_JSON(cause=str(error))) from None
    if not isinstance(fields, dict) or not isinstance(fields.get("tableau piles"), list):
        raise UnreadableText(BadFormat.NO_TABLEAU())
    if unknown := fields.keys() - {"tableau piles", "stock", "waste", "foundation", "foundations"}:
        raise UnreadableText(BadFormat.UNKNOWN_PART(text=repr(min(unknown)[:20])))
    columns: list[Column] = []
    for names in map(_strings, fields["tableau piles"]):
        face_down = [name[-1:].islower() for name in names]
        if face_down != sorted(face_down, reverse=True):
            raise UnreadableText(BadFormat.DOWN_ON_UP(column=len(columns) + 1))
        cards = read_cards(" ".join(names))
        columns.append((cards[: sum(face_down)], cards[sum(face_down) :]))
    stock, waste, home = (
        read_cards(" ".join(_strings([fields.get(key, []) for key in keys])))
        for keys in (["stock"], ["waste"], ["foundation", "foundations"])
    )
    return _from_another_program(from_piles(rules, _turned_down(columns), stock[::-1], waste, home))


def _strings(value: object, depth: int = 0) -> list[str]:
    if isinstance(value, str) and depth:
        return [value]
    if not isinstance(value, list) or depth > 2:
        raise UnreadableText(BadFormat.NOT_A_PILE())
    return [name for item in value for name in _strings(item, depth + 1)]


def _numbered_piles(text: str, rules: Rules) -> WrittenLayout:
    """Each pile is written from its top card, and each face-down card follows a `-`."""
    piles = list(read_fields(text.split("\n"), [str(number) for number in range(13)]).values())
    columns = []
    for pile in piles[1:8]:
        up, _, down = pile.partition("-")
        columns.append((read_cards(down.replace("-", " "))[::-1], read_cards(up)[::-1]))
    stock, waste, home = map(read_cards, (piles[8], piles[0], " ".join(piles[9:])))
    return _from_another_program(from_piles(rules, columns, stock, waste[::-1], home))


def _from_another_program(written: Knowledge) -> WrittenLayout:
    """Programs name every card, seen or not. Only a person who writes `??` tells the two apart."""
    return WrittenLayout.of_position(written, all_seen=bool(written.unseen()))


def _turned_down(columns: Sequence[Column]) -> Sequence[Column]:
    """Some files write a fresh deal all in one case, and so mark no card, or every card."""
    piles = [down + up for down, up in columns]
    is_marked = any(down for down, _ in columns) and any(up for _, up in columns)
    if is_marked or [len(pile) for pile in piles] != [n + 1 for n in COLUMNS]:
        return columns
    return [(pile[:-1], pile[-1:]) for pile in piles]
