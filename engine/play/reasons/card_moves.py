"""The reasons for and against moving a card."""

from __future__ import annotations

from collections.abc import Iterator

from engine import scoring
from engine.cards import KING, Card
from engine.messages import Dollars, Message
from engine.moves import DRAW, HOME
from engine.play.goals import Goal
from engine.play.reasons.openings import can_play_in_turn
from engine.play.reasons.sentences import Cost, Gain
from engine.play.reasons.subject import Subject
from engine.play.usefulness import is_safe
from engine.stock import reach


class CardMove(Subject):
    """An option that ends by moving a card."""

    @property
    def card(self) -> Card:
        assert self.last.card is not None
        return self.last.card

    @property
    def goes_home(self) -> bool:
        return self.last.to == HOME

    @property
    def from_waste(self) -> bool:
        return self.card in self.before.board.waste

    @property
    def empties_a_column(self) -> bool:
        return self.after.board.up.count(()) > self.before.board.up.count(())

    def gains(self) -> Iterator[Message]:
        card, before = self.card, self.before
        if card in before.covers:
            yield Gain.UNCOVERS(card=card, n=before.covers[card])
            yield from self._about_rivals()
        banked = self.after.board.cards_home > self.start.board.cards_home
        if self.goes_home and banked and self.goal is Goal.DOLLARS:
            yield Gain.BANKS(card=card, amount=Dollars(scoring.VEGAS_PER_CARD))
        if card not in before.covers:
            yield from self._for_other_cards()
        if self.goes_home and self.from_waste and self.goal is Goal.MOVES and before.columns(card):
            yield Gain.STRAIGHT_HOME(card=card)
        if self.goes_home and is_safe(before.board, card):
            yield Gain.SAFE(card=card)
        if self.from_waste and before.board.can_draw:
            if card not in reach(before.board.play(DRAW)):
                yield Gain.SAVES(card=card)
            elif not self.recycles and before.board.stock:
                yield Gain.ON_THE_WAY(card=card)

    def plain_fact(self) -> Message:
        card, board = self.card, self.before.board
        if self.empties_a_column:
            return Gain.EMPTIES()
        if self.goes_home:
            return Gain.GOES_HOME(card=card)
        if card == self.after.top(self.last.to) and self.an_unseen_card_wants(card):
            return Gain.PLACE_FOR_UNSEEN(card=card)
        has_next_pass = board.pass_number != board.rules.passes
        if self.from_waste and board.rules.draw == 3 and has_next_pass and len(board.stock) > 1:
            return Gain.REGROUPS(card=card)
        return Gain.FITS(card=card)

    def costs(self) -> Iterator[Message]:
        card, to, before, after = self.card, self.last.to, self.before, self.after
        for rival in before.waiting():
            if rival == card or after.has_a_place(rival):
                continue
            for column in before.columns(rival):
                parent = before.top(column)
                if column == to and parent:
                    yield Cost.TAKES_PLACE(rival=rival, parent=parent)
                elif column == to:
                    yield Cost.TAKES_COLUMN(rival=rival)
                elif parent == card and self.goes_home:
                    yield Cost.LOSES_PLACE(rival=rival, card=card)
        talon = (*after.board.waste, *after.board.stock)
        for lost in self.start.in_reach:
            if lost in talon and lost not in after.in_reach and after.has_a_place(lost):
                yield Cost.OUT_OF_REACH(lost=lost)
        if self.recycles and before.board.rules.passes:
            yield Cost.USES_PASS()
        if (waiting := self._to_be_freed()) and not self._is_needed():
            yield Cost.NOT_NEEDED(waiting=waiting, card=card)

    def _about_rivals(self) -> Iterator[Message]:
        if self.goes_home or not (parent := self.before.top(self.last.to)):
            return
        covers = self.before.covers
        for rival, hidden in covers.items():
            if rival.builds_on(parent) and hidden < covers[self.card]:
                yield Gain.DEEPER(rival=rival, n=hidden)
        if any(other.builds_on(parent) for other in self.unseen):
            yield Gain.NO_RIVAL(parent=parent)

    def _for_other_cards(self) -> Iterator[Message]:
        """The first card that the move helps, and then what the coach's plan comes to."""
        after, is_needed = self.after, self._is_needed()
        cards = [move.card for move in self.sequel if move.card]
        if not is_needed:
            cards += [*after.waiting(), *after.tops()]
        helped = next(((card, how) for card in cards if (how := self._help_for(card))), None)
        if helped:
            yield helped[1]
        if not is_needed:
            return
        if waiting := self._to_be_freed():
            if not helped or helped[0] != waiting:
                yield Gain.PLAN_TO_FREE(waiting=waiting)
        elif self.goal is Goal.DOLLARS:
            more = after.board.play_all(self.sequel).cards_home - after.board.cards_home
            if more > 0:
                yield Gain.PLAN_TO_BANK(amount=Dollars(more * scoring.VEGAS_PER_CARD))

    def _help_for(self, waiting: Card) -> Message | None:
        """What `waiting` can do after the move, and could not do before it."""
        after, earlier = self.after, (self.start, self.before)
        if waiting == self.card or not (places := after.places(waiting)):
            return None
        had = [place for each in earlier for place in each.places(waiting)]
        if waiting in after.in_reach and all(waiting not in each.in_reach for each in earlier):
            on_top = after.board.waste[-1:] == (waiting,)
            gain = Gain.NEXT_IN_WASTE if on_top else Gain.IN_REACH
            return gain(card=self.card, waiting=waiting)
        if HOME in places and HOME not in had:
            return Gain.HOME_FOR(waiting=waiting)
        if had or self.before.board.columns_for(waiting) or HOME in places:
            return None
        if waiting.rank == KING:
            return Gain.COLUMN_FOR(waiting=waiting) if waiting in after.waiting() else None
        if waiting in after.covers:
            return Gain.PLACE_FOR_COVER(waiting=waiting, n=after.covers[waiting])
        return Gain.PLACE_FOR(waiting=waiting)

    def _to_be_freed(self) -> Card | None:
        """The first card that the sequel takes off hidden ones, unless the move turns one up."""
        if self.card in self.before.covers:
            return None
        return next((move.card for move in self.sequel if move.card in self.after.covers), None)

    def _is_needed(self) -> bool:
        """Whether the sequel, as far as the card that it frees, depends on the move."""
        moves = [move for move in self.sequel if move.card]
        if waiting := self._to_be_freed():
            del moves[[move.card for move in moves].index(waiting) + 1 :]
        moved_again = any(move.card == self.card for move in moves)
        return moved_again or not can_play_in_turn(self.before.board, moves)
