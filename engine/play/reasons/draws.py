"""The reasons for and against drawing a new card."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from engine import scoring
from engine.cards import Card
from engine.messages import Message
from engine.play.goals import Goal
from engine.play.reasons.sentences import Cost, Gain
from engine.play.reasons.subject import Subject
from engine.play.usefulness import has_place
from engine.rules import Scoring


class Draw(Subject):
    """An option that ends by drawing an unseen card."""

    def gains(self) -> Iterator[Message]:
        reasons = chain(self._keeps_for_a_rival(), self._looks(), self._waits(), self._hopes())
        return islice(reasons, 1)

    def plain_fact(self) -> Message:
        return Gain.STILL_UNSEEN(n=len(self.unseen.intersection(self.before.board.stock)))

    def costs(self) -> Iterator[Message]:
        for card in self._held_back():
            if card in self.before.covers:
                yield Cost.PUTS_OFF(card=card)
            elif card not in self.after.in_reach:
                yield Cost.PASSES_BY(lost=card)
            elif self.goal is Goal.MOVES:
                yield Cost.COMES_BACK(lost=card)

    def _held_back(self) -> list[Card]:
        """The cards that could be played in place of the draw, those on fewest hidden first."""
        cards = (*self.before.board.waste[-1:], *reversed(self.before.covers))
        return [card for card in cards if self.before.places(card)]

    def _keeps_for_a_rival(self) -> Iterator[Message]:
        for card in self._held_back():
            place = self._only_place(card)
            for rival in self.after.waiting():
                if place is not None and rival != card and self.after.places(rival) == [place]:
                    if parent := self.after.top(place):
                        yield Gain.KEEPS_PLACE(card=card, parent=parent, rival=rival)
                    else:
                        yield Gain.KEEPS_COLUMN(card=card, rival=rival)

    def _only_place(self, card: Card) -> int | None:
        """The column that would take `card`, if there is exactly one."""
        columns = self.before.columns(card)
        return columns[0] if len(columns) == 1 else None

    def _looks(self) -> Iterator[Message]:
        board = self.before.board
        in_step = len(board.waste) % board.rules.draw == 0
        if board.rules.passes or self.goal is Goal.MOVES or self.recycles or not in_step:
            return
        is_vegas = board.rules.scoring is Scoring.VEGAS
        cost = 0 if is_vegas else scoring.recycle_cost(board.rules, board.pass_number)
        for card in reversed(self._held_back()):
            yield Gain.PAID_LOOK(card=card, n=cost) if cost else Gain.FREE_LOOK(card=card)

    def _waits(self) -> Iterator[Message]:
        for card in self._held_back():
            place = self._only_place(card)
            parent = None if place is None else self.after.top(place)
            if parent and self.an_unseen_card_wants(parent):
                yield Gain.KEEPS_PLACE_FOR_UNSEEN(card=card, parent=parent)
        for card in reversed(self._held_back()):
            if card in self.before.covers:
                yield Gain.CAN_WAIT(card=card)

    def _hopes(self) -> Iterator[Message]:
        board = self.after.board
        if board.waste[-1] not in self.unseen:
            return
        playable = [card for card in self.unseen if has_place(board, card)]
        parents = [card for card in playable if board.columns_for(card)]
        for card in self.after.covers:
            if not self.after.places(card) and any(map(card.builds_on, parents)):
                yield Gain.DRAW_FOR(card=card)
        if self.goal is Goal.DOLLARS and (for_home := sum(map(board.goes_home, playable))):
            yield Gain.MAY_GO_HOME(n=for_home)
        if playable:
            yield Gain.MAY_PLAY(n=len(playable))
