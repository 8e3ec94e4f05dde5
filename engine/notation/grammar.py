"""The grammar of typed moves: words, grouped into the steps of a list. No position is needed.

A step is a draw, or a source with perhaps the pile that it leaves and the target that it goes to.
Where words could be grouped in two ways that mean different moves, the text is refused.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from engine.cards import ACE, KING, RANK_LABELS, Card, Suit
from engine.errors import AmbiguousMove, UnreadableText
from engine.messages import Code, later, later_n
from engine.moves import COLUMNS, HOME
from engine.notation.scanner import read_words
from engine.notation.tokens import Draws, Empty, Place, Rank, Sign, Source, Target, Word
from engine.notation.vocabulary import Vocabulary

MOST_TYPED_MOVES = 500
LONGEST_TEXT = 20_000


class Mistyped(Code):
    TOO_MANY = later("A list can hold at most {most} moves.")
    # Translators: In each refusal of a typed move, write the examples in your language's words,
    # between backticks. A test plays them.
    NO_MOVE = later("Name a move, such as 7h 8s, w 3, as home, or d to draw.")
    NO_DRAWS = later("The number of draws starts at 1.")
    NO_SOURCE = later("Name the card or pile first, then where it goes: 7h to 8s.")
    NO_TARGET = later("Say where the card goes: a card, a column from 1 to 7, or home.")
    NO_ORIGIN = later("Name one card and the one pile that it leaves: 7h from 1 to 3.")
    NO_COMMA = later("I cannot tell where one move ends. Put a comma between moves: d, 7h 8s, w 3.")
    NO_COLUMN = later("Name a column by its number: 1 3, or 7h to column 3.")
    NO_STOCK_CARD = later("After “Stock:”, name the card to draw to: Stock: 7h to 8s.")
    BRACKETS = later("Write the whole move without brackets: 7h to 8s.")
    UNEVEN_DRAW = later_n(
        "A draw turns 3 cards in this game, so I cannot draw {n} card. Write d for each draw.",
        "A draw turns 3 cards in this game, so I cannot draw {n} cards. Write d for each draw.",
    )
    CARD_OR_COLUMN = later(
        "Write “{number}d” for {card}, or “{number}, d” for column {number} and a draw."
    )
    CARD_OR_RANK = later("Write “{rank}d” for {card}, or “{rank}, d” for a move and then a draw.")


@dataclass(frozen=True, slots=True)
class Carry:
    """A move of cards, as it was typed."""

    source: Source
    target: Target | None = None
    """None for the source's best place."""
    origin: Place | None = None
    on: bool = False
    """Whether it was typed with "on", which makes `4 on 5` ranks as likely as columns."""
    runs_into: Source | None = None
    """The next step's source, if this step has no target and nothing parts the two."""
    draws_to_it: bool = False
    """Whether to draw until the source shows, as for every card that is named after "Stock:"."""


Step = Carry | Draws
"""Here a `Draws` is always one draw."""

_JOINS = (Sign.TO, Sign.ON, Sign.TO_AFTER)
_BREAKS = (Sign.BREAK, Sign.FULL_STOP, Sign.COST)


def read_steps(
    text: str, vocabulary: Vocabulary, draw: int, *, own_initials: bool = False
) -> list[Step]:
    """The steps of `text`, in a game that turns `draw` cards at a time."""
    too_many = UnreadableText(Mistyped.TOO_MANY(most=MOST_TYPED_MOVES))
    if len(text) > LONGEST_TEXT:
        raise too_many
    reader = _Reader(read_words(text, vocabulary, own_initials=own_initials), draw)
    steps = list(islice(reader.steps(), MOST_TYPED_MOVES + 1))
    if len(steps) > MOST_TYPED_MOVES:
        raise too_many
    if not steps:
        raise UnreadableText(Mistyped.NO_MOVE())
    return steps


class _Reader:
    def __init__(self, words: list[Word], draw: int) -> None:
        self._rest, self._draw = deque(words), draw

    def steps(self) -> Iterator[Step]:
        previous: Step | None = None  # Since the last break.
        after_stock = False
        while self._rest:
            if self._peek() is Sign.COST and not _may_have_a_cost(previous):
                raise UnreadableText(Mistyped.BRACKETS())
            if self._take(*_BREAKS, Sign.E_OR_BREAK):
                previous = None
                continue
            if self._take(Sign.STOCK):
                if not isinstance(self._peek(), Card):
                    raise UnreadableText(Mistyped.NO_STOCK_CARD())
                after_stock = True
            self._settle_source()
            word = self._peek()
            if isinstance(word, Draws):
                self._rest.popleft()
                if word.alone and (previous or self._peek() not in (*_BREAKS, Sign.E_OR_BREAK)):
                    raise AmbiguousMove(Mistyped.NO_COMMA())
                previous = word
                yield from [word] * min(self._draws_in(word), MOST_TYPED_MOVES + 1)
                continue
            step = self._carry()
            if self._may_belong_to(previous, step):
                raise AmbiguousMove(Mistyped.NO_COMMA())
            previous = step
            yield replace(step, draws_to_it=after_stock and isinstance(step.source, Card))

    def _may_belong_to(self, previous: Step | None, step: Carry) -> bool:
        """Whether the source of `step`, just read, could be the end of the step before it."""
        source = step.source
        is_column = isinstance(source, Place) and source.pile in COLUMNS
        if isinstance(previous, Carry):
            return is_column and step.target is None  # As in `7h on 8s column 3`.
        may_be_count = isinstance(source, Rank) or (isinstance(source, Place) and source.bare)
        goes_on = isinstance(self._peek(), Target) and not isinstance(step.target, Place)
        return previous == Draws() and may_be_count and goes_on  # As in `draw 2 7h 8s`.

    def _peek(self, ahead: int = 0) -> Word:
        return self._rest[ahead] if ahead < len(self._rest) else Sign.BREAK

    def _take(self, *signs: Sign) -> Word | None:
        return self._rest.popleft() if self._rest and self._rest[0] in signs else None

    def _draws_in(self, draws: Draws) -> int:
        if not draws.count:
            raise UnreadableText(Mistyped.NO_DRAWS())
        if draws.of_cards and draws.count % self._draw:
            raise UnreadableText(Mistyped.UNEVEN_DRAW(n=draws.count))
        return draws.count // self._draw if draws.of_cards else draws.count

    def _settle_source(self) -> None:
        """Decide what the first word of a step means, if that depends on what follows it."""
        word, second, third = self._peek(), self._peek(1), self._peek(2)
        if isinstance(word, Draws) and word.lookalike:
            if second in _JOINS or (second == Place(HOME) and third in _BREAKS):
                self._rest[0] = word.lookalike  # `d4 to 5s` and `d4 home` cannot begin with draws.
        elif word in (Sign.A, Sign.A_OR_TO):
            may_be_article = isinstance(second, Card | Rank) or (
                isinstance(second, Place) and third in _JOINS
            )
            if not may_be_article:
                self._rest[0] = Rank(ACE, bare=True)
            elif _is_article(word, second):
                self._rest.popleft()
            else:
                raise AmbiguousMove(Mistyped.NO_COMMA())

    def _carry(self) -> Carry:
        if self._take(Sign.TO_AFTER):  # Turkish may put the target first.
            first_named = self._target()
            source, origin = self._source()
            return Carry(source, first_named, origin)
        is_from = self._peek() is Sign.FROM
        source, origin = self._source()
        join = self._join(source)
        target = self._target() if join or self._target_follows() else None
        for name in (target, None if is_from else source):
            if isinstance(name, Place) and name.needs_join and not join:
                raise UnreadableText(Mistyped.NO_COLUMN())
        if target is None:
            return self._without_target(Carry(source, None, origin))
        diamond = _as_diamond(target) if self._peek() == Draws() else None
        if diamond and (isinstance(target, Rank) or (not join and _builds_on(source, diamond))):
            raise _card_or_draw(target, diamond)  # As in `6s 7 d`, but never `6S-7 D`.
        if not origin and not isinstance(source, Place) and self._peek(2) in _BREAKS:
            origin = self._origin()
        return Carry(source, target, origin, on=join is Sign.ON)

    def _source(self) -> tuple[Source, Place | None]:
        """`7h`, `7h from 1`, `from 1` or `from 1 7h to`."""
        origin = self._origin()
        if origin and not (isinstance(self._peek(), Card | Rank) and self._peek(1) in _JOINS):
            return origin, None
        source = self._peek()
        if not isinstance(source, Source):
            raise UnreadableText(Mistyped.NO_SOURCE())
        self._rest.popleft()
        if origin or self._peek() is not Sign.FROM:
            return source, origin
        if isinstance(source, Place):
            if not source.bare or not source.pile:
                raise UnreadableText(Mistyped.NO_ORIGIN())
            source = Rank(source.pile + 1)  # As in `the 7 from the waste`.
        return source, self._origin()

    def _origin(self) -> Place | None:
        if not self._take(Sign.FROM):
            return None
        self._take(Sign.A, Sign.A_OR_TO)
        place = self._peek()
        if not isinstance(place, Place):
            raise UnreadableText(Mistyped.NO_ORIGIN())
        self._rest.popleft()
        return place

    def _join(self, source: Source) -> Word | None:
        if self._peek() is Sign.A_OR_TO and isinstance(self._peek(1), Target):
            self._rest[0] = Sign.TO
        if self._peek() is Sign.E_OR_BREAK:
            may_be_king = isinstance(source, Place) or source.rank == KING
            self._rest[0] = Empty() if may_be_king else Sign.BREAK
        return self._take(*_JOINS)

    def _target_follows(self) -> bool:
        if self._peek(1) in (Sign.TO, Sign.ON):
            return False  # In `AS 7H-3`, the 7H begins the next move.
        return isinstance(self._peek(), Target) or self._peek() in (Sign.A, Sign.A_OR_TO)

    def _target(self) -> Target:
        article = self._take(Sign.A, Sign.A_OR_TO)
        word = self._peek()
        if article and not isinstance(word, Target):
            return Rank(ACE)
        if article is Sign.A and isinstance(word, Place) and word.bare:
            word = Rank(word.pile + 1)  # In English, "a 5" is a card.
        elif word is Sign.E_OR_BREAK:
            word = Empty()
        elif isinstance(word, Draws) and word.lookalike:
            word = word.lookalike
        if not isinstance(word, Target):
            raise UnreadableText(Mistyped.NO_TARGET())
        self._rest.popleft()
        return word

    def _without_target(self, step: Carry) -> Carry:
        source, following = step.source, self._peek()
        if following is Sign.FULL_STOP and len(self._rest) > 1:
            raise AmbiguousMove(Mistyped.NO_COMMA())  # As in `1. 7h 8s` or `w. 3`.
        if isinstance(following, Draws) and not step.origin and (diamond := _as_diamond(source)):
            raise _card_or_draw(source, diamond)
        return replace(step, runs_into=following) if isinstance(following, Source) else step


def _may_have_a_cost(step: Step | None) -> bool:
    """Whether `step` is whole, as on a button, so that brackets after it cannot be a part of it."""
    if isinstance(step, Draws):
        return step.recycle or step.turns_cards
    return step is not None and step.target is not None


def _is_article(word: Word, following: Word) -> bool:
    """Whether an `a` that opens a step can be nothing else, as in `a king to 3`."""
    if isinstance(following, Rank):
        return following.rank != 2
    if isinstance(following, Card):
        return word is Sign.A_OR_TO and following.rank != 2
    return isinstance(following, Place) and not following.bare


def _as_diamond(name: Target) -> Card | None:
    """The card that `name` would be with a `d` after it, if it is only a digit or an index."""
    if isinstance(name, Place) and name.bare and name.pile:
        return Card.of(name.pile + 1, Suit.DIAMONDS)
    return Card.of(name.rank, Suit.DIAMONDS) if isinstance(name, Rank) and name.bare else None


def _builds_on(source: Source, target: Card) -> bool:
    return isinstance(source, Card) and source.builds_on(target)


def _card_or_draw(name: Target, diamond: Card) -> AmbiguousMove:
    if isinstance(name, Place):
        return AmbiguousMove(Mistyped.CARD_OR_COLUMN(number=diamond.rank, card=diamond))
    index = RANK_LABELS[diamond.rank - 1].lower()
    return AmbiguousMove(Mistyped.CARD_OR_RANK(rank=index, card=diamond))
