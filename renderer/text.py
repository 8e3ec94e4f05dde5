"""The position in words. Cards are spelled out, as screen readers stumble on suit symbols."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from engine.cards import Card, Suit
from engine.moves import COLUMNS, DRAW, HOME, Move
from engine.view import View
from renderer.marks import NO_MARKS, Marks

ALT_TEXT_LIMIT = 1024
TEXT_BOARD_LIMIT = 1300
_MOST_LAST_STEPS = 4
_WON = "The game is won: all 52 cards are home."


def alt_text(view: View, marks: Marks = NO_MARKS) -> str:
    """The whole visible position as sentences, within `ALT_TEXT_LIMIT`."""
    if view.won:
        return f"Klondike. {_WON}"
    return _fit(view, marks, "{}: {}.", " ", ALT_TEXT_LIMIT)


def text_board(view: View, marks: Marks = NO_MARKS) -> str:
    """The whole visible position as markdown, a line to a pile, within `TEXT_BOARD_LIMIT`."""
    if view.won:
        return f"**{_WON}**"
    return _fit(view, marks, "**{}:** {}", "\n", TEXT_BOARD_LIMIT)


def _fit(view: View, marks: Marks, form: str, between: str, limit: int) -> str:
    """Name every card. A crowded table drops the "of" from its runs, and then the last move."""
    notes = list(_notes(view, marks))
    last = [("Last move", _last(view, marks.last))] if marks.last else []
    for brief, extra in ((False, last), (True, last), (True, [])):
        entries = (*_piles(view, brief), *extra, *notes)
        text = between.join([form.format(name, words) for name, words in entries])
        if len(text) <= limit:
            break
    return text


def _piles(view: View, brief: bool) -> Iterator[tuple[str, str]]:
    yield "Stock", _stock(view)
    yield "Waste", _waste(view)
    tops = [Card.of(view.home[suit], suit) for suit in Suit if view.home[suit]]
    yield "Home", _names(tops, brief) or "empty"
    for column in COLUMNS:
        cards = _names(view.up[column], brief) or "empty"
        down = view.down[column]
        yield f"Column {column + 1}", f"{down} face down, {cards}" if down else cards


def _names(cards: Iterable[Card], brief: bool = False) -> str:
    names = ", ".join([card.words for card in cards])
    return names.replace(" of ", " ") if brief else names


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _stock(view: View) -> str:
    left = view.recycles_left
    if view.stock:
        cards = _count(view.stock, "card")
        if left is None:
            return cards
        return f"{cards}, {_count(left, 'recycle')} left" if left else f"{cards}, last pass"
    if not view.waste:
        return "empty"
    if left is None:
        return "empty, can be recycled"
    return f"empty, {_count(left, 'recycle')} left" if left else "spent, no passes left"


def _waste(view: View) -> str:
    if not view.fan:
        return "empty"
    top, *covered = reversed(view.fan)
    under = [card.words for card in covered]
    if unseen := view.waste - len(view.fan):
        under.append(f"{unseen} more")
    return f"{top.words}, over {', '.join(under)}" if under else top.words


def _notes(view: View, marks: Marks) -> Iterator[tuple[str, str]]:
    if marks.selected:
        yield "Selected", marks.selected.words
    for name, move in (("Mistake", marks.mistake), ("Hint", marks.hint)):
        if move:
            yield name, "recycle" if move.card is None and not view.stock else _move(move)


def _move(move: Move) -> str:
    if move.card is None:
        return "draw"
    place = "home" if move.to == HOME else f"to column {move.to + 1}"
    return f"{move.card.words} {place}"


def _last(view: View, moves: tuple[Move, ...]) -> str:
    if moves == (DRAW,) and not view.waste:
        return "recycle"
    steps = []
    for move, repeats in groupby(moves):
        count = len(list(repeats))
        steps.append(f"{count} draws" if count > 1 else _move(move))
    told = ", ".join(steps[:_MOST_LAST_STEPS])
    return f"{told}, and more" if len(steps) > _MOST_LAST_STEPS else told
