"""Typed text, cut into the words of the move language."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum

from engine.cards import RANK_CODES, Card
from engine.errors import UnreadableText
from engine.messages import Code, later
from engine.moves import HOME, WASTE


class Unknown(Code):
    WORD = later(
        "I cannot read “{text}”. Try a card and where it goes (7h 8s, 7h 3, as home), "
        "two piles (w 3, 3 5), or d to draw."
    )
    COMMAND = later(
        "I cannot read “{text}”. That is not a move: it has a button or a command of its own."
    )
    STOCK = later(
        "I cannot read “{text}”. Write d to draw, or w for the card that you drew, as in w 3."
    )


class Sign(Enum):
    TO = "to"
    ON = "on"
    EMPTY = "empty"
    BREAK = ","


@dataclass(frozen=True, slots=True)
class Draws:
    count: int


@dataclass(frozen=True, slots=True)
class Rank:
    rank: int


@dataclass(frozen=True, slots=True)
class Place:
    pile: int


Word = Card | Rank | Place | Draws | Sign

_SPELLED = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {"10": 10} | {
    name: rank
    for names in (RANK_CODES.lower(), _SPELLED.split())
    for rank, name in enumerate(names, 1)
}
_SUITS = {sign: suit for suit, signs in enumerate(("c♣♧", "d♦♢", "h♥♡❤", "s♠♤")) for sign in signs}
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_END = r"(?![a-z])"
_WORD = re.compile(
    rf"""
      (?P<gap>    [^\S\n] | (?:move|play|put|the|from|an|column|col|pile|tableau){_END}
                | [tc](?=[1-7](?![0-9a-z])) | [.`'"] )
    | (?P<break>  [,;\n] | (?:then|and){_END} )
    | (?P<to>     [-=–—>→➡➜⇒]+ | to{_END} )
    | (?P<on>     (?:onto|on){_END} )
    | (?P<rank>   {_RANK} )
      (?: \ *(?:of\ +)?(?P<word> club|diamond|heart|spade)s?{_END}
        | \ *(?P<symbol> [♣♧♦♢♥♡❤♠♤])
        | (?P<letter> [cdhs]) (?=[^a-z] | $ | f{_END} | [atjqk][cdhs]) )
    | (?:draw|d) (?: \ *[x×*]\ * | \ +(?=[0-9]+\ *(?:$|[,;\n])) )? (?P<count> [0-9]+){_END}
    | (?P<draws>  d+ ) (?![a-z0-9])
    | (?P<draw>   draw(?:\ a\ card)?|recycle ){_END}
    | (?P<home>   foundations?|home|f(?![0-9]) ){_END}
    | (?P<waste>  waste|w(?=f{_END})|w{_END} )
    | (?P<empty>  empty|e ){_END}
    | (?P<column> [1-7] ) (?!0)
    | (?P<bare>   {_RANK} ){_END}
    """,
    re.VERBOSE,
)


def read_words(text: str) -> list[Word]:
    # Variation selectors and other invisible marks come along with pasted emoji.
    text = unicodedata.normalize("NFKC", text).lower()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    words: list[Word] = []
    at = 0
    while at < len(text):
        match = _WORD.match(text, at)
        if match is None:
            start = max(text.rfind(gap, 0, at) for gap in " ,;\n") + 1
            unknown = re.split(r"[ ,;\n]", text[start:])[0][:20]
            raise UnreadableText(_advice(unknown)(text=unknown))
        if not match["gap"]:
            words.append(_word(match))
        at = match.end()
    return words


def _advice(unknown: str) -> Unknown:
    if unknown in ("undo", "redo", "hint", "skip", "restart", "resign", "autocomplete", "help"):
        return Unknown.COMMAND
    if unknown in ("stock", "deck"):
        return Unknown.STOCK
    return Unknown.WORD


def _word(match: re.Match[str]) -> Word:
    if match["rank"]:
        suit = match["word"] or match["symbol"] or match["letter"]
        return Card.of(_RANKS[match["rank"]], _SUITS[suit[0]])
    if match["count"]:
        return Draws(int(match["count"].lstrip("0")[:6] or 0))
    if match["draws"] or match["draw"]:
        return Draws(len(match["draws"] or "d"))
    if match["column"]:
        return Place(int(match["column"]) - 1)
    if match["bare"]:
        return Rank(_RANKS[match["bare"]])
    if match["home"] or match["waste"]:
        return Place(HOME if match["home"] else WASTE)
    return Sign[str(match.lastgroup).upper()]
