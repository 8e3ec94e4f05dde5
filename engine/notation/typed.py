"""A typed list of moves, judged so that its answer tells nothing of a card that stays unseen.

A list can go on past a card that it turns up, as `d, w home` does. If such a list were refused
whenever the new card did not fit, a player could ask about hidden cards for nothing. So it is
judged twice:

1. On the player's knowledge alone. A fault found here refuses the whole list.
2. On the real cards. A step that fails now has failed on a card that the steps before it turned
   up. Those steps are played, so that the player has seen that card as if by tapping.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.board import Board
from engine.cards import Card
from engine.errors import AmbiguousMove, IllegalMove, KlondikeError, message_of
from engine.knowledge import CardSet, Knowledge
from engine.messages import Code, Message, later, later_n
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Line, Move
from engine.notation.grammar import Carry, Mistyped, Step, read_steps
from engine.notation.resolving import NoMove, resolve, which
from engine.notation.scanner import first_own_initials
from engine.notation.tokens import Draws, Place, Rank, Target
from engine.notation.unknown import Unknown
from engine.notation.vocabulary import ENGLISH, Vocabulary
from engine.stock import reach

_Cards = frozenset[Card]
_Named = TypeVar("_Named", bound=Target | None)
_STORED_LINE = re.compile(r"(?:\s*(?:D|[2-9ATJQK][CDHS]-[1-7F])\b)+\s*")
"""Moves as the bot itself writes them, in its suggestions and exports: the same in any language."""


class InList(Code):
    # Translators: {reason} is a whole sentence.
    AT_STEP = later("Step {step}: {reason}")
    NOT_POSSIBLE = later(
        "Step {step}: that move is not possible with the cards that the earlier "
        "steps would show. Send those steps first, and see."
    )
    NOT_WHOLE = later(
        "One of those moves is not possible with the cards that the earlier steps would show. "
        "Send those steps first, and see."
    )
    NO_RECYCLE = later("The stock still has cards, so there is nothing to recycle yet.")
    NOT_SEEN = later("You have not seen {card} yet, so I cannot draw to it.")
    OUT_OF_REACH = later("Drawing cannot bring {card} to the top of the waste.")
    # Translators: {reason} is a whole sentence.
    STOPPED = later("The list stopped before step {step}: {reason}")
    MEANT_DRAWS = later_n(
        "“d{n}” means {n} draw. To move {card}, write “{n}d”.",
        "“d{n}” means {n} draws. To move {card}, write “{n}d”.",
    )
    MEANT_COLUMN = later("“c{column}” means column {column}. For {card}, write “{column}c”.")


@dataclass(frozen=True, slots=True)
class Typed:
    moves: Line
    """Legal, in this order, and never empty."""
    foresaw: bool = False
    """Whether one of them moves, or builds on, a card that the player had not seen."""
    notes: tuple[Message, ...] = ()
    """What the reply should add: that the list stopped early, or how a word was read."""

    @property
    def whole(self) -> bool:
        return all(note.code is not InList.STOPPED for note in self.notes)


def read_typed(
    text: str, board: Board, seen: CardSet = 0, vocabulary: Vocabulary = ENGLISH
) -> Typed:
    """The moves to make for `text`, typed by a player who has also seen the cards in `seen`.

    Whether it raises a `KlondikeError`, and which, depends only on what the player has seen.
    """
    known = Knowledge.of(board, seen)
    steps, _ = _read(text, known, vocabulary)
    unseen = frozenset(known.unseen())
    moves: list[Move] = []
    foresaw = False
    stopped: tuple[Message, ...] = ()
    for number, step in enumerate(steps, 1):
        try:
            line, guessed = _really_take(board, step, unseen)
        except (IllegalMove, AmbiguousMove) as refusal:
            stopped = (InList.STOPPED(step=number, reason=message_of(refusal)),)
            steps = steps[: number - 1]
            break
        moves += line
        board, foresaw = board.play_all(line), foresaw or guessed
    return Typed(tuple(moves), foresaw, (*_readings(steps, known), *stopped))


def read_known(text: str, known: Knowledge, vocabulary: Vocabulary = ENGLISH) -> Line | None:
    """The moves of `text`, or None if they depend on an unseen card. Refuses as `read_typed`."""
    return _read(text, known, vocabulary)[1]


def _read(text: str, known: Knowledge, vocabulary: Vocabulary) -> tuple[list[Step], Line | None]:
    """The steps of `text` and their rehearsal, unless its letters could as well mean other moves.

    Portuguese `7c` is the 7 of clubs, as in English. But it is refused while the 7 of "copas",
    which are hearts, could make the same move.
    """
    steps = read_steps(text, vocabulary, known.rules.draw)
    letters = None if _STORED_LINE.fullmatch(text) else first_own_initials(text, vocabulary)
    if letters and _has_a_rival(text, steps, known, vocabulary):
        raise AmbiguousMove(Unknown.TWO_LANGUAGES(text=letters))
    return steps, _rehearse(steps, known)


def _has_a_rival(text: str, steps: list[Step], known: Knowledge, vocabulary: Vocabulary) -> bool:
    """Whether `text`, read in the language's own initials, is other moves that could be played."""
    try:
        own_steps = read_steps(text, vocabulary, known.rules.draw, own_initials=True)
    except KlondikeError:
        return False
    if own_steps == steps:
        return False
    try:
        own = _rehearse(own_steps, known)
    except KlondikeError as refusal:
        return isinstance(refusal, AmbiguousMove)
    try:
        english = _rehearse(steps, known)
    except KlondikeError:
        return own is not None
    # A guess at an unseen card is a rival only to another guess.
    return english is None if own is None else own != english


def _rehearse(steps: Sequence[Step], known: Knowledge) -> Line | None:
    """Play `steps` on knowledge alone, and raise at one that must fail whatever is unseen.

    A step that could work only with an unseen card is a guess. It is not played, and from then on
    the piles that it may have changed are unsure. Steps among the other piles are still judged.
    """
    board, unseen = known.imagined(), frozenset(known.unseen())
    moves: list[Move] = []
    unsure: set[int] = set()
    for number, step in enumerate(steps, 1):
        if isinstance(step, Carry) and step.draws_to_it and step.source in unseen:
            raise _at_step(IllegalMove(InList.NOT_SEEN(card=step.source)), number, steps)
        blanks = {pile for pile in (*COLUMNS, WASTE) if _top(board, pile) in unseen}
        piles = _piles_read(board, step, unseen, blanks, unsure)
        try:
            if piles & unsure:
                _check_on_any_board(step)
                unsure |= piles
                continue
            line = _take(board, step, unseen)
            moves += line
            board = board.play_all(line)
        except (IllegalMove, AmbiguousMove) as refusal:
            if isinstance(refusal, IllegalMove) and not piles & unsure:
                if _could_work(board, step, unseen, piles & blanks):
                    unsure |= piles
                    continue
                if blanks and not _holds_for_any_blank(refusal, piles & blanks, unseen):
                    raise IllegalMove(InList.NOT_POSSIBLE(step=number)) from None
            raise _at_step(refusal, number, steps) from None
    return None if unsure else tuple(moves)


def _top(board: Board, pile: int) -> Card | None:
    cards = board.waste if pile == WASTE else board.up[pile]
    return cards[-1] if cards else None


def _piles_read(
    board: Board, step: Step, unseen: _Cards, blanks: set[int], unsure: set[int]
) -> set[int]:
    """The piles that `step` could take from or add to. `blanks` end in an unseen card."""
    if isinstance(step, Draws):
        return {WASTE}

    def piles_of(name: Target | None, others: set[int]) -> set[int]:
        if isinstance(name, Place) and not (step.on and name.bare):
            return {name.pile}
        if not isinstance(name, Card):
            return {*COLUMNS, *others}
        if name in unseen:
            return blanks | unsure
        pile = board.pile_of(name)
        return unsure if pile is None or pile in unsure else {pile}

    piles = piles_of(step.source, {WASTE}) | piles_of(step.target, set() if step.target else {HOME})
    return piles | {WASTE} if _must_draw(board, step) else piles


def _check_on_any_board(step: Step) -> None:
    if isinstance(step, Carry) and step.target == Place(WASTE):
        raise IllegalMove(NoMove.TO_WASTE())


def _could_work(board: Board, step: Step, unseen: _Cards, blanks: set[int]) -> bool:
    """False only if `step` fails whichever unseen cards lie at the ends of the piles `blanks`."""
    if isinstance(step, Draws) or step.target == Place(WASTE):
        return False
    if len(blanks) != 1:
        return bool(blanks)
    [pile] = blanks
    for card in unseen:
        if pile == WASTE:
            supposed = replace(board, waste=(*board.waste[:-1], card))
        else:
            supposed = replace(board, up=(*board.up[:pile], (card,), *board.up[pile + 1 :]))
        with suppress(IllegalMove):
            with suppress(AmbiguousMove):
                _take(supposed, step)
            return True
    return False


def _holds_for_any_blank(refusal: KlondikeError, blanks_read: set[int], unseen: _Cards) -> bool:
    """Whether the reason for `refusal` is true of the real cards, and not just the imagined."""
    reason = message_of(refusal)
    assert reason is not None
    if reason.code is NoMove.TO_WASTE:
        return True
    named = (field for field in reason.fields.values() if isinstance(field, Card))
    return not blanks_read and unseen.isdisjoint(named)


def _at_step(refusal: KlondikeError, number: int, steps: Sequence[Step]) -> KlondikeError:
    if len(steps) == 1:
        return refusal
    return type(refusal)(InList.AT_STEP(step=number, reason=message_of(refusal)))


def _really_take(board: Board, step: Step, unseen: _Cards) -> tuple[Line, bool]:
    """The step's moves, and whether they need an unseen card. Those that need none come first."""
    try:
        return _take(board, step, unseen), False
    except IllegalMove:
        return _take(board, step), True


def _take(board: Board, step: Step, avoiding: _Cards = frozenset()) -> Line:
    """The legal moves that `step` means, among those that use no card in `avoiding`."""
    if isinstance(step, Draws):
        if step.recycle and board.stock:
            raise IllegalMove(InList.NO_RECYCLE())
        line = (DRAW, DRAW) if step.turns_cards and not board.stock else (DRAW,)
        board.play_all(line)
        return line
    draws: Line = ()
    if _must_draw(board, step):
        assert isinstance(step.source, Card)
        if not (way := reach(board).get(step.source)):
            raise IllegalMove(InList.OUT_OF_REACH(card=step.source))
        draws = (DRAW,) * way.draws
    return (*draws, _carry(board.play_all(draws), step, avoiding))


def _must_draw(board: Board, step: Carry) -> bool:
    return step.draws_to_it and step.source in (*board.stock, *board.waste[:-1])


def _carry(board: Board, step: Carry, avoiding: _Cards) -> Move:
    for card, place in ((step.source, step.runs_into), (step.runs_into, step.source)):
        pile = board.pile_of(card) if isinstance(card, Card) and card not in avoiding else None
        if pile is not None and place == Place(pile):
            raise AmbiguousMove(Mistyped.NO_ORIGIN())  # `w 7h to 3` may be one move or two.
    found: list[Move] = []
    if step.on:
        with suppress(IllegalMove):
            source, target = _as_rank(step.source), _as_rank(step.target)
            found.append(resolve(board, source, target, origin=step.origin, avoiding=avoiding))
    try:
        found.append(
            resolve(board, step.source, step.target, origin=step.origin, avoiding=avoiding)
        )
    except IllegalMove:
        if not found:
            raise
    if len(set(found)) > 1:
        raise which(board, found)
    return found[0]


def _as_rank(name: _Named) -> _Named | Rank:
    return Rank(name.pile + 1) if isinstance(name, Place) and name.bare and name.pile else name


def _readings(steps: Sequence[Step], known: Knowledge) -> Iterator[Message]:
    """A note for the first `d4`, and the first `c4`, that could have meant a card on show."""
    showing = {card for pile in (*known.up, known.fan) for card in pile}
    for step in steps:
        if isinstance(step, Draws) and step.lookalike in showing:
            yield InList.MEANT_DRAWS(n=step.count, card=step.lookalike)
            break
    carries = (step for step in steps if isinstance(step, Carry))
    for name in (name for step in carries for name in (step.source, step.target)):
        if isinstance(name, Place) and name.lookalike in showing:
            yield InList.MEANT_COLUMN(column=name.pile + 1, card=name.lookalike)
            break
