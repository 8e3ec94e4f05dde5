"""What a mistake teaches: the idea that it missed, and a sentence that shows it on these cards.

The coach gives no reasons, so a lesson is read off the two lines of moves. Each rule below checks
all that its sentence says, names only cards that the player had seen, and comes before the rules
that say less.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.board import Board
from engine.cards import DECK, KING, Card
from engine.knowledge import Knowledge
from engine.messages import Code, Message, later, later_n
from engine.moves import HOME, Line, Move
from engine.stock import reach


class Idea(StrEnum):
    TURN_UP = "turn up"
    KEEP_A_PLACE = "keep a place"
    KING = "king"
    NO_RUSH_HOME = "no rush home"
    COUNT_THE_STOCK = "count the stock"


class Why(Code):
    NEEDED_PLACE = later("{rival} needed the place on {parent}, and {card} took it.")
    TOOK_PLACE = later("{card} took the place on {parent}, which {rival} may need.")
    TOOK_PLACE_OF_UNSEEN = later(
        "{card} took the place on {parent}, which a card that you had not seen may need."
    )
    COVERED = later("{parent} was ready to go home, and {card} covered it.")
    BETTER_HOME = later("{card} could go home, and leave the place on {parent} open.")
    NEEDED_COLUMN = later("{rival} needed the empty column, and {card} took it.")
    TOOK_COLUMN = later("{card} took the last empty column, which another King may need more.")
    NO_KING = later("Moving {card} emptied a column, but no King was ready to fill it.")
    COLUMN_FOR = later("A column could be emptied for {king}.")
    NEEDED_PARENT = later("{rival} needed {card} to build on, and {card} went home.")
    NEEDED_BACK = later("{lower} was needed back in a column, and {card} went home on top of it.")
    LOST_PARENT = later("In a column, {card} could still hold a card. At home it holds none.")
    PASSED_BY = later("Drawing on passed {card} by, and drawing alone cannot bring it back.")
    LONG_WAY_BACK = later_n(
        "Drawing on passed {card} by, and coming back to it takes {n} move.",
        "Drawing on passed {card} by, and coming back to it takes {n} moves.",
    )
    OUT_OF_REACH = later("After {card} was played, drawing could no longer reach {lost}.")
    INTO_REACH = later("Taking {card} from the stock lets drawing reach {gained}.")
    REGROUPED = later("Taking {card} changed which cards the next pass brings to the top.")
    STILL_COVERED = later_n(
        "That turned up nothing, while {cover} could be moved off {n} hidden card.",
        "That turned up nothing, while {cover} could be moved off {n} hidden cards.",
    )
    DEEPER = later_n(
        "{cover} was holding down {n} hidden card, and {card} only {fewer}.",
        "{cover} was holding down {n} hidden cards, and {card} only {fewer}.",
    )
    KEEPS_CHOICE = later(
        "Turning up the card under {cover} first tells you more before you decide about {card}."
    )


class Lesson(NamedTuple):
    idea: Idea
    why: Message


class _Play(NamedTuple):
    """A card move, and the board that it is made on."""

    board: Board
    card: Card
    to: int

    @property
    def parent(self) -> Card | None:
        return self.board.up[self.to][-1] if self.to != HOME and self.board.up[self.to] else None

    @property
    def fills_a_column(self) -> bool:
        return self.to != HOME and not self.board.up[self.to]

    @property
    def from_stock(self) -> bool:
        return self.card in self.board.waste

    @property
    def uncovers(self) -> int:
        """How many face-down cards it is moved off."""
        columns = zip(self.board.down, self.board.up, strict=True)
        return sum(len(down) for down, up in columns if up[:1] == (self.card,))


@dataclass(frozen=True, slots=True)
class _Mistake:
    before: Board
    after: Board
    unseen: frozenset[Card]
    played: _Play | None
    """None if the player only drew."""
    better: list[_Play]

    @property
    def is_only_too_soon(self) -> bool:
        """Whether the better line makes the player's move too."""
        own = self.played
        return any(own and (other.card, other.to) == (own.card, own.to) for other in self.better)

    def in_reach(self, board: Board) -> list[Card]:
        return [card for card in reach(board) if card not in self.unseen]

    def may_want(self, parent: Card) -> list[Card]:
        """The cards that fit on `parent`, and are neither home nor built on another card."""
        built = {card for up in self.after.up for card in up[1:]}
        fitting = (card for card in DECK if card.builds_on(parent) and card not in built)
        return [card for card in fitting if card.rank > self.after.home[card.suit]]


def lesson_for(knowledge: Knowledge, played: Line, better: Line) -> Lesson | None:
    """`played` is one step. `better` goes on to its first unseen card."""
    board = knowledge.imagined()
    own = next(_plays(board, played), None)
    unseen = frozenset(knowledge.unseen())
    mistake = _Mistake(board, board.play_all(played), unseen, own, list(_plays(board, better)))
    rules = (
        _what_was_needed,
        _what_was_passed,
        _what_was_at_hand,
        _what_was_spent,
        _what_was_missed,
        _what_may_be_needed,
    )
    return next((lesson for rule in rules for lesson in rule(mistake)), None)


def _plays(board: Board, line: Line) -> Iterator[_Play]:
    for move in line:
        if move.card:
            yield _Play(board, move.card, move.to)
        board = board.play(move)


def _what_was_needed(mistake: _Mistake) -> Iterator[Lesson]:
    """The better line uses the very place that the player's move took away."""
    if not (own := mistake.played):
        return
    card, parent = own.card, own.parent
    for other in mistake.better:
        if other.card == card:
            if parent and other.to == HOME and own.board.goes_home(card):
                yield Lesson(Idea.KEEP_A_PLACE, Why.BETTER_HOME(card=card, parent=parent))
        elif parent and other.parent == parent:
            why = Why.NEEDED_PLACE(rival=other.card, parent=parent, card=card)
            yield Lesson(Idea.KEEP_A_PLACE, why)
        elif own.fills_a_column and other.fills_a_column and all(mistake.after.up):
            yield Lesson(Idea.KING, Why.NEEDED_COLUMN(rival=other.card, card=card))
        elif own.to == HOME and other.parent == card:
            yield Lesson(Idea.NO_RUSH_HOME, Why.NEEDED_PARENT(rival=other.card, card=card))
        elif own.to == HOME and other.card in own.board.home_tops and other.card.suit == card.suit:
            yield Lesson(Idea.NO_RUSH_HOME, Why.NEEDED_BACK(lower=other.card, card=card))
        elif parent and other.card == parent and other.to == HOME and own.board.goes_home(parent):
            yield Lesson(Idea.KEEP_A_PLACE, Why.COVERED(parent=parent, card=card))


def _what_was_passed(mistake: _Mistake) -> Iterator[Lesson]:
    """The better line plays a card of the stock that the player's move put out of reach."""
    own, before, after = mistake.played, reach(mistake.before), reach(mistake.after)
    for other in mistake.better:
        card = other.card
        if card not in before or (own and own.card == card):
            continue
        drew_past = card in mistake.after.waste[:-1] or not mistake.after.waste
        if card not in after and own:
            yield Lesson(Idea.COUNT_THE_STOCK, Why.OUT_OF_REACH(card=own.card, lost=card))
        elif card not in after:
            yield Lesson(Idea.COUNT_THE_STOCK, Why.PASSED_BY(card=card))
        elif not own and drew_past and after[card].draws > before[card].draws:
            yield Lesson(Idea.COUNT_THE_STOCK, Why.LONG_WAY_BACK(card=card, n=after[card].draws))


def _what_was_at_hand(mistake: _Mistake) -> Iterator[Lesson]:
    """The better line turns up a card at once, and the player's move turned up none."""
    own = mistake.played
    if len(mistake.better) == 1 and not (own and own.uncovers):
        (other,) = mistake.better
        if other.uncovers:
            yield Lesson(Idea.TURN_UP, Why.STILL_COVERED(cover=other.card, n=other.uncovers))


def _what_was_spent(mistake: _Mistake) -> Iterator[Lesson]:
    """The player's move used something up, and the better line keeps it."""
    own, after = mistake.played, mistake.after
    if not own or mistake.is_only_too_soon:
        return
    card = own.card
    if own.fills_a_column and all(after.up) and _kings_waiting(after):
        yield Lesson(Idea.KING, Why.TOOK_COLUMN(card=card))
    if after.up.count(()) > mistake.before.up.count(()):
        ready = [*mistake.in_reach(after), *_covers(after)]
        if not any(each.rank == KING for each in ready):
            yield Lesson(Idea.KING, Why.NO_KING(card=card))
    could_stay = not own.from_stock or own.board.columns_for(card)
    if own.to == HOME and could_stay and card.rank > 2 and mistake.may_want(card):
        yield Lesson(Idea.NO_RUSH_HOME, Why.LOST_PARENT(card=card))
    if own.from_stock and _regroups(own.board, after):
        yield Lesson(Idea.COUNT_THE_STOCK, Why.REGROUPED(card=card))


def _what_was_missed(mistake: _Mistake) -> Iterator[Lesson]:
    """What the better line gains."""
    own = mistake.played
    for other in mistake.better:
        if other.fills_a_column and all(mistake.before.up):
            yield Lesson(Idea.KING, Why.COLUMN_FOR(king=other.card))
    for other in mistake.better:
        cover, hidden = other.card, other.uncovers
        if not hidden or (own and own.card == cover):
            continue
        if not (own and own.uncovers):
            yield Lesson(Idea.TURN_UP, Why.STILL_COVERED(cover=cover, n=hidden))
        elif own.uncovers < hidden:
            why = Why.DEEPER(cover=cover, n=hidden, card=own.card, fewer=own.uncovers)
            yield Lesson(Idea.TURN_UP, why)
        else:
            yield Lesson(Idea.TURN_UP, Why.KEEPS_CHOICE(cover=cover, card=own.card))
    for other in mistake.better:
        if other.from_stock and not (own and own.card == other.card):
            taken = other.board.play(Move(other.card, other.to))
            for gained in mistake.in_reach(taken):
                is_new = gained not in reach(mistake.before) and gained not in reach(mistake.after)
                if is_new and reach(taken)[gained].draws:
                    why = Why.INTO_REACH(card=other.card, gained=gained)
                    yield Lesson(Idea.COUNT_THE_STOCK, why)


def _what_may_be_needed(mistake: _Mistake) -> Iterator[Lesson]:
    """The player's move took a place that the better line leaves open, and has no use for yet."""
    own = mistake.played
    if not own or not own.parent or mistake.is_only_too_soon:
        return
    for rival in mistake.may_want(own.parent):
        if rival in mistake.unseen:
            why = Why.TOOK_PLACE_OF_UNSEEN(card=own.card, parent=own.parent)
        else:
            why = Why.TOOK_PLACE(card=own.card, parent=own.parent, rival=rival)
        yield Lesson(Idea.KEEP_A_PLACE, why)


def _covers(board: Board) -> list[Card]:
    return [up[0] for down, up in zip(board.down, board.up, strict=True) if down]


def _kings_waiting(board: Board) -> bool:
    """Whether a King is neither home nor at the foot of a column."""
    placed = [up[0] for down, up in zip(board.down, board.up, strict=True) if up and not down]
    return sum(card.rank == KING for card in (*placed, *board.home_tops)) < 4


def _regroups(before: Board, after: Board) -> bool:
    """Whether there is another pass, and it brings a card to the top that it would not have."""
    rules = before.rules

    def tops(board: Board) -> set[Card]:
        cards = board.waste + board.stock
        return {*cards[rules.draw - 1 :: rules.draw], *cards[-1:]}

    return before.pass_number != rules.passes and bool(tops(after) - tops(before))
