"""Why an option is worth considering: what it gains, and what it gives up.

A reason is read off the cards that the player has seen, and names no other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.board import Board
from engine.cards import KING, Card
from engine.messages import Code, Message, later, later_n
from engine.moves import HOME, Move
from engine.play.usefulness import is_safe
from engine.stock import comes_round_again, reach


class Gain(Code):
    SURE_WIN = later("No card is left to guess, and playing {card} keeps a sure win.")
    SURE_WIN_AHEAD = later("No card is left to guess, and drawing leads to a sure win.")
    FREE_LOOK = later("Looking through the stock first risks nothing, and {card} can wait.")
    LOOK_FOR = later("A look at the stock risks nothing, and may show a place for {card}.")
    DRAW_FOR = later("The unseen stock may hold a place for {card}.")
    DRAW_ON = later("Nothing showing helps more than a new card would.")
    KEEPS_PLACE = later("This keeps the place on {parent} open for a card that needs it more.")
    SAFE = later("No card needs {card} in a column any more, so this gives up nothing.")
    UNCOVERS = later_n(
        "{card} is holding down the last hidden card of its column.",
        "{card} is holding down {n} hidden cards.",
    )
    NO_RIVAL = later("No other card showing needs the place on {parent}.")
    PLACE_FOR = later("This makes a place for {waiting}.")
    PLACE_FOR_COVER = later_n(
        "This makes a place for {waiting}, which covers {n} hidden card.",
        "This makes a place for {waiting}, which covers {n} hidden cards.",
    )
    HOME_FOR = later("This lets {waiting} go home.")
    COLUMN_FOR = later("This empties a column for {waiting}.")
    IN_REACH = later("With {card} out of the stock, drawing can reach {waiting}.")
    # Translators: {waiting} lies on hidden cards, and several more moves will free it.
    LEADS_TO = later("This is the first step towards getting {waiting} off its hidden cards.")
    SAVES = later("Once {card} is covered in the waste, it may not come round again.")
    ON_THE_WAY = later("Playing {card} as it passes costs next to nothing, and saves drawing.")
    CAN_WAIT = later("Nothing needs {card} moved yet, and {waiting} can be freed without it.")
    NO_NEED = later("No card showing is waiting for {card} to move.")


class Cost(Code):
    TAKES_PLACE = later("But {rival} could have used the place on {parent}.")
    TAKES_COLUMN = later("But {rival} could have used the empty column.")
    LOSES_PLACE = later("But {rival} could have been played on {card}.")
    OUT_OF_REACH = later("But drawing will no longer reach {lost}.")
    USES_PASS = later("But reaching {card} uses up a pass through the stock.")
    PASSES_BY = later("But {lost} may not come round again.")


class Reason(Code):
    # Translators: two whole sentences, what a move gains and then what it gives up or keeps.
    BOTH = later("{first} {second}")


@dataclass(frozen=True, slots=True)
class _Step:
    """An option's last move, between the boards before and after it."""

    start: Board
    before: Board
    after: Board
    card: Card
    to: int
    unseen: frozenset[Card]

    def waiting(self) -> list[Card]:
        """The seen cards that may want a place: those on hidden cards, then the talon's."""
        cards = (*_covers(self.before), *reach(self.before))
        return [card for card in cards if card not in self.unseen and card != self.card]


def reason_for(
    board: Board,
    unseen: frozenset[Card],
    moves: Sequence[Move],
    sequel: Sequence[Move],
    needed: bool,
) -> Message:
    """`sequel` goes on to the next reveal. If `moves` are not `needed`, that could come first."""
    before = board.play_all(moves[:-1])
    card, to = moves[-1]
    if card is None:
        return _for_draw(board, unseen)
    step = _Step(board, before, before.play(moves[-1]), card, to, unseen)
    if to == HOME and card in _covers(before) and is_safe(before, card):
        return Gain.SAFE(card=card)
    gain, cost = _gain(step, sequel, needed), next(_costs(step), None)
    if cost is None and gain.code is Gain.UNCOVERS and to != HOME and before.up[to]:
        cost = Gain.NO_RIVAL(parent=before.up[to][-1])
    return gain if cost is None else Reason.BOTH(first=gain, second=cost)


def reason_for_win(moves: Sequence[Move]) -> Message:
    card = moves[-1].card
    return Gain.SURE_WIN_AHEAD() if card is None else Gain.SURE_WIN(card=card)


def _covers(board: Board) -> dict[Card, int]:
    """The cards that lie on face-down ones, with how many, the most first."""
    columns = sorted(zip(board.down, board.up, strict=True), key=lambda column: -len(column[0]))
    return {up[0]: len(down) for down, up in columns if down}


def _has_place(board: Board, card: Card) -> bool:
    uncovered = all(card not in up[:-1] for up in board.up)
    return bool(board.columns_for(card)) or (uncovered and board.goes_home(card))


def _for_draw(board: Board, unseen: frozenset[Card]) -> Message:
    covers, free = _covers(board), comes_round_again(board)
    movable = [card for card in (*covers, *board.waste[-1:]) if _has_place(board, card)]
    if free and movable:
        return Gain.FREE_LOOK(card=movable[0])
    hopeful = [card for card in covers if any(map(card.builds_on, unseen)) and card not in movable]
    taken = [board.up[to][-1] for card in movable for to in board.columns_for(card) if board.up[to]]
    if taken:
        gain = Gain.KEEPS_PLACE(parent=taken[0])
    elif hopeful:
        gain = (Gain.LOOK_FOR if free else Gain.DRAW_FOR)(card=hopeful[0])
    else:
        gain = Gain.DRAW_ON()
    if board.waste and board.waste[-1] in movable:
        return Reason.BOTH(first=gain, second=Cost.PASSES_BY(lost=board.waste[-1]))
    return gain


def _gain(step: _Step, sequel: Sequence[Move], needed: bool) -> Message:
    before, card, covers = step.before, step.card, _covers(step.before)
    if card in covers:
        return Gain.UNCOVERS(card=card, n=covers[card])
    planned = [move.card for move in sequel if move.card is not None]
    goal = planned[-1] if planned and planned[-1] in covers else None
    if (
        not needed
        and before.waste[-1:] == (card,)
        and before.rules.draw == 1
        and not before.rules.passes
    ):
        return Gain.ON_THE_WAY(card=card)
    if goal is not None and not needed:
        return Gain.CAN_WAIT(card=card, waiting=goal)
    in_talon = [other for other in reach(step.after) if other not in step.unseen]
    for waiting in (*planned, *(() if goal else (*covers, *in_talon))):
        if helped := _help_for(step, waiting):
            return helped
    if goal is not None:
        return Gain.LEADS_TO(waiting=goal)
    if before.waste[-1:] == (card,) and not comes_round_again(before):
        return Gain.SAVES(card=card)
    safe = step.to == HOME and is_safe(before, card)
    return Gain.SAFE(card=card) if safe else Gain.NO_NEED(card=card)


def _help_for(step: _Step, waiting: Card) -> Message | None:
    """How the step helps `waiting` directly, if it does."""
    before, after, card, covers = step.before, step.after, step.card, _covers(step.before)
    from_talon = before.waste[-1:] == (card,)
    if step.to == HOME and waiting.suit == card.suit and waiting.rank == card.rank + 1:
        return Gain.HOME_FOR(waiting=waiting)
    if step.to != HOME and from_talon and waiting.builds_on(card):
        if waiting in covers:
            return Gain.PLACE_FOR_COVER(waiting=waiting, n=covers[waiting])
        return Gain.PLACE_FOR(waiting=waiting)
    if waiting.rank == KING and after.up.count(()) > before.up.count(()):
        return Gain.COLUMN_FOR(waiting=waiting)
    if from_talon and waiting in reach(after) and waiting not in reach(before):
        return Gain.IN_REACH(card=card, waiting=waiting)
    return None


def _costs(step: _Step) -> Iterator[Message]:
    """What the step gives up, the weightiest first."""
    before, after, card = step.before, step.after, step.card
    if before.rules.passes and before.pass_number > step.start.pass_number:
        yield Cost.USES_PASS(card=card)
    # A card that this step turns up is unseen, so it must not count as a place.
    tops = [up[-1] for up in after.up if up and up[-1] not in step.unseen]
    for rival in step.waiting():
        if rival.rank == KING:
            if card.rank == KING and step.to != HOME and () not in after.up:
                yield Cost.TAKES_COLUMN(rival=rival)
        elif not any(map(rival.builds_on, tops)) and not is_safe(after, rival):
            if step.to == HOME and rival.builds_on(card) and before.waste[-1:] != (card,):
                yield Cost.LOSES_PLACE(rival=rival, card=card)
            elif step.to != HOME and step.to in before.columns_for(rival):
                yield Cost.TAKES_PLACE(rival=rival, parent=before.up[step.to][-1])
    still_reached = reach(after)
    for lost in reach(step.start):
        gone = lost in (*after.waste, *after.stock) and lost not in still_reached
        if gone and lost not in step.unseen and _has_place(before, lost):
            yield Cost.OUT_OF_REACH(lost=lost)
