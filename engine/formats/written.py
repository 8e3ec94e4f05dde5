"""A deal or position as somebody wrote it down, perhaps with cards that they have not seen."""

from __future__ import annotations

import re
from dataclasses import dataclass

from engine.board import Board
from engine.cards import Card
from engine.deals import Deal
from engine.errors import UnreadableText
from engine.formats.position_text import check_position, format_position
from engine.formats.refusals import BadText
from engine.knowledge import Knowledge, PartlySeen
from engine.moves import COLUMNS
from engine.notation.spelling import plain_text
from engine.rules import Rules

_CARD = re.compile(
    r"[\s,;]*(?:(?P<blank>\?\?)"
    r"|(?P<rank>1[0-3]|[1-9atjqk])(?P<suit>[cdhs]| ?[♣♦♥♠])"
    r"|(?P<first>[cdhs♣♦♥♠])(?P<last>10|[2-9atjqk]))[\s,;]*"
)
_RANK_CODES = {"1": "a", "10": "t", "11": "j", "12": "q", "13": "k"}
_SUIT_CODES = str.maketrans("♣♦♥♠", "cdhs", " ")


@dataclass(frozen=True, slots=True)
class WrittenLayout:
    written: Knowledge
    """Every card that the text names, with a blank for each `??`."""
    name: int | str
    """A deal's number or 104 characters, or else the position in our own text."""
    all_seen: bool = False
    """Whether the player has seen every card that is named, even in the stock or face down."""

    @classmethod
    def of_deal(cls, deal: Deal, rules: Rules, number: int | None = None) -> WrittenLayout:
        board = Board.deal(deal, rules)
        return cls(Knowledge(rules, board.down, board.up, board.stock), number or str(deal))

    @classmethod
    def of_position(cls, written: Knowledge, *, all_seen: bool = False) -> WrittenLayout:
        """Refuses a position that the rules could not produce. An untouched one is a deal."""
        check_position(written)
        if _is_untouched(written) and not written.unseen():
            board = written.imagined()
            columns = (down + up for down, up in zip(board.down, board.up, strict=True))
            cards = (*(card for column in columns for card in column), *board.stock)
            return cls.of_deal(Deal(cards), written.rules)
        return cls(written, format_position(written), all_seen)

    def board(self) -> Board:
        """The whole position. One `??` can only be the card that is left over."""
        if len(unseen := self.written.unseen()) > 1:
            raise UnreadableText(BadText.TOO_MANY_BLANKS(count=len(unseen)))
        return self.written.imagined()

    def knowledge(self) -> Knowledge:
        """What someone playing from here would know."""
        return self.written if self.all_seen else Knowledge.of(self.written.imagined())


def read_cards(text: str) -> PartlySeen:
    """Cards, with a rank's letter or number and a suit's letter or symbol. Each `??` is None."""
    text, at = plain_text(text).strip(" ,;\n"), 0
    cards: list[Card | None] = []
    while at < len(text):
        if not (match := _CARD.match(text, at)):
            word = re.split(r"[\s,;]", text[:at])[-1][-2:] + re.split(r"[\s,;]", text[at:])[0][:12]
            raise UnreadableText(BadText.NOT_A_CARD(text=repr(word.upper())))
        cards.append(None if match["blank"] else _card(match))
        at = match.end()
    return tuple(cards)


def _card(match: re.Match[str]) -> Card:
    rank, suit = match["rank"] or match["last"], match["suit"] or match["first"]
    return Card.parse(f"{_RANK_CODES.get(rank, rank)}{suit.translate(_SUIT_CODES)}".upper())


def _is_untouched(written: Knowledge) -> bool:
    dealt = all(len(written.down[n]) == n and len(written.up[n]) == 1 for n in COLUMNS)
    return dealt and len(written.stock) == 24 and (written.pass_number, written.points) == (1, 0)
