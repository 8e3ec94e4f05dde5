"""A position in words, for alt text and for the text board."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from engine.cards import DECK, Card
from engine.knowledge import Knowledge
from engine.language import Reader, card_name, reader, reading_as, say, say_n
from engine.moves import DRAW, HOME, Line
from renderer.board.marks import Marks, as_line
from renderer.board.seen_stock import Packet, Reach, packets
from renderer.canvas import ALT_TEXT_LIMIT

TEXT_BOARD_LIMIT = 1300
"""Leaves 700 of a message's 2,000 characters for the status and a note."""
_MOST_STEPS = 4

Names = Mapping[Card, str]
Entry = tuple[str, str]
"""A heading, such as a pile's name, and what stands under it."""


def describe_position(knowledge: Knowledge, marks: Marks, seen_stock: bool) -> str:
    """Plain sentences. Cards are spelled out, as screen readers stumble on suit symbols."""
    if knowledge.won:
        return say("The game is won: all 52 cards are home.")
    # Translators: One entry of a picture's description, such as "Column 2: empty."
    form = say("{heading}: {contents}.", heading="{0}", contents="{1}")
    return _fit(
        knowledge,
        marks,
        seen_stock,
        in_words=True,
        join=lambda entries: " ".join([form.format(*entry) for entry in entries]),
        limit=ALT_TEXT_LIMIT,
    )


def position_in_markdown(knowledge: Knowledge, marks: Marks, seen_stock: bool) -> str:
    """A line to a pile."""
    if knowledge.won:
        return f"**{say('The game is won: all 52 cards are home.')}**"
    # Translators: One line of the text board, such as "Column 2: empty". The stars make it bold.
    form = say("**{heading}:** {contents}", heading="{0}", contents="{1}")
    return _fit(
        knowledge,
        marks,
        seen_stock,
        in_words=reader().cards_in_words,
        join=lambda entries: "\n".join([form.format(*entry) for entry in entries]),
        limit=TEXT_BOARD_LIMIT,
    )


def _fit(
    knowledge: Knowledge,
    marks: Marks,
    seen_stock: bool,
    in_words: bool,
    join: Callable[[list[Entry]], str],
    limit: int,
) -> str:
    """The fullest form within `limit`. Every form gives the place of every card.

    Symbols replace words in the seen stock first, and then everywhere. After that, what the
    message or the order of the stock also tells is left out: the marks, and what can be reached.
    """
    brief = _names(reader(), in_words=False)
    full = _names(reader(), in_words)
    piles, pointed = list(_piles(knowledge, full)), list(_marks(knowledge, marks, full))
    row = packets(knowledge) if seen_stock else ([], [])

    def forms() -> Iterator[list[Entry]]:
        if in_words:
            yield [*piles, *_seen_stock(row, full), *_reachable(knowledge, row, full), *pointed]
        seen, reachable = list(_seen_stock(row, brief)), list(_reachable(knowledge, row, brief))
        yield [*piles, *seen, *reachable, *pointed]
        cards = [*_piles(knowledge, brief), *seen]
        yield [*cards, *reachable, *_marks(knowledge, marks, brief)]
        yield [*cards, *reachable]
        yield cards

    for entries in forms():
        if len(text := join(entries)) <= limit:
            break
    return text


@lru_cache(maxsize=32)
def _names(who: Reader, in_words: bool) -> Names:
    with reading_as(replace(who, cards_in_words=in_words)):
        return {card: card_name(card) for card in DECK}


def _listed(cards: Iterable[Card], names: Names) -> str:
    return ", ".join([names[card] for card in cards])


def _piles(knowledge: Knowledge, names: Names) -> Iterator[Entry]:
    # Translators: Said of a pile with no cards.
    empty = say("no cards")
    yield say("Stock"), _stock(knowledge) or empty
    yield say("Waste"), _waste(knowledge, names) or empty
    tops = [Card.of(height, suit) for suit, height in enumerate(knowledge.home) if height]
    yield say("Home"), _listed(tops, names) or empty
    for column, (down, up) in enumerate(zip(knowledge.down, knowledge.up, strict=True), 1):
        cards = _listed(up, names) or empty
        if down:
            cards = say_n(
                "{n} face down, {cards}", "{n} face down, {cards}", len(down), cards=cards
            )
        yield say("Column {number}", number=column), cards


def _stock(knowledge: Knowledge) -> str:
    count, left = len(knowledge.stock), knowledge.recycles_left
    if not count and not knowledge.waste:
        return ""
    if not count and not left:
        return say("empty, can be recycled") if left is None else say("spent, no passes left")
    cards = say_n("{n} card", "{n} cards", count) if count else say("no cards")
    if left is None:
        return cards
    if not left:
        return say("{cards}, last pass", cards=cards)
    return say_n("{cards}, {n} recycle left", "{cards}, {n} recycles left", left, cards=cards)


def _waste(knowledge: Knowledge, names: Names) -> str:
    if not knowledge.waste:
        return ""
    top, *covered = reversed(knowledge.fan)
    under = [names[card] for card in covered]
    if buried := len(knowledge.waste) - len(knowledge.fan):
        # Translators: Cards that lie deeper in the waste.
        under.append(say_n("{n} more", "{n} more", buried))
    if not under:
        return names[top]
    return say("{card}, over {cards}", card=names[top], cards=", ".join(under))


def _seen_stock(row: tuple[list[Packet], list[Packet]], names: Names) -> Iterator[Entry]:
    waste, stock = row
    if waste:
        # Translators: The cards of the waste, in the order in which they were drawn.
        yield say("Passed, in order"), _in_order(waste, names)
    if any(card for packet in stock for card, _ in packet):
        # Translators: The cards of the stock, in the order in which they will be drawn.
        yield say("Coming"), _in_order(stock, names)


def _in_order(pile: list[Packet], names: Names) -> str:
    """Semicolons part the threes at draw 3. Draws that turn only unseen cards are summed up."""
    parts = []
    for seen, group in groupby(pile, lambda packet: any(card for card, _ in packet)):
        if seen:
            for packet in group:
                parts.append(", ".join([names[card] if card else _unseen(1) for card, _ in packet]))
        else:
            parts.append(_unseen(sum(map(len, group))))
    return ("; " if len(pile[0]) > 1 else ", ").join(parts)


def _unseen(count: int) -> str:
    # Translators: Cards in the stock that the player has not seen yet.
    return say_n("{n} unseen", "{n} unseen", count)


def _reachable(
    knowledge: Knowledge, row: tuple[list[Packet], list[Packet]], names: Names
) -> Iterator[Entry]:
    if knowledge.rules.draw == 1:
        return
    waste, stock = ([each for packet in pile for each in packet] for pile in row)
    if now := [card for card, reach in stock if card and reach is Reach.THIS_PASS]:
        yield say("Drawing reaches"), _listed(now, names)
    if then := [card for card, reach in waste + stock if card and reach is Reach.NEXT_PASS]:
        # Translators: The cards that drawing reaches only once the waste has been recycled.
        yield say("After a recycle"), _listed(then, names)


def _marks(knowledge: Knowledge, marks: Marks, names: Names) -> Iterator[Entry]:
    if marks.last:
        recycled = marks.last == (DRAW,) and not knowledge.waste
        yield say("Last move"), say("recycle") if recycled else _steps(marks.last, names)
    if marks.selected:
        yield say("Selected"), names[marks.selected]
    if marks.mistake:
        yield say("Mistake"), _advice(knowledge, as_line(marks.mistake), names)
    if marks.hint:
        yield say("Hint"), _advice(knowledge, as_line(marks.hint), names)


def _advice(knowledge: Knowledge, line: Line, names: Names) -> str:
    return say("recycle") if line == (DRAW,) and not knowledge.stock else _steps(line, names)


def _steps(line: Line, names: Names) -> str:
    """Several turns of the stock go uncounted, since one of them may be a recycle."""
    steps = []
    for (card, to), repeats in groupby(line):
        if card is None:
            steps.append(say("draw") if len(list(repeats)) == 1 else say("turn the stock"))
        elif to == HOME:
            steps.append(say("{card} home", card=names[card]))
        else:
            steps.append(say("{card} to column {number}", card=names[card], number=to + 1))
    told = ", ".join(steps[:_MOST_STEPS])
    return say("{moves}, and more", moves=told) if len(steps) > _MOST_STEPS else told
