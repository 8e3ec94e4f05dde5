"""A position, and the rules that lead from one to the next."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine import scoring
from engine.cards import KING, Card
from engine.deals import Deal
from engine.errors import IllegalMove
from engine.messages import Message
from engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from engine.refusals import Illegal, does_not_fit
from engine.rules import Rules, Scoring
from engine.view import View

Pile = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Board:
    """An immutable position. `stock[0]` is drawn next; every other pile ends in its top card."""

    rules: Rules
    down: tuple[Pile, ...]
    up: tuple[Pile, ...]
    stock: Pile
    waste: Pile = ()
    home: tuple[int, ...] = (0, 0, 0, 0)
    """Foundation heights, by suit."""
    pass_number: int = 1
    points: int = 0
    """Standard points before any time bonus, kept under either scoring."""

    @classmethod
    def deal(cls, deal: Deal, rules: Rules | None = None) -> Board:
        columns = [deal.cards[n * (n + 1) // 2 : (n + 1) * (n + 2) // 2] for n in COLUMNS]
        down = tuple(column[:-1] for column in columns)
        up = tuple(column[-1:] for column in columns)
        return cls(rules or Rules(), down, up, deal.cards[28:])

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def won(self) -> bool:
        return self.cards_home == 52

    @property
    def score(self) -> int:
        """Points or dollars, as the rules say, before any time bonus."""
        vegas = self.rules.scoring is Scoring.VEGAS
        return scoring.dollars(self.cards_home) if vegas else self.points

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or (self.waste and self.pass_number != self.rules.passes))

    @property
    def home_tops(self) -> Pile:
        return tuple(Card.of(height, suit) for suit, height in enumerate(self.home) if height)

    def view(self) -> View:
        down, fan = tuple(map(len, self.down)), self.waste[-self.rules.draw :]
        stock, waste = len(self.stock), len(self.waste)
        return View(self.rules, down, self.up, stock, waste, fan, self.home, self.pass_number)

    def pile_of(self, card: Card) -> int | None:
        """The pile that `card` could be lifted from, if any."""
        if self.waste and self.waste[-1] == card:
            return WASTE
        if self.home[card.suit] == card.rank:
            return HOME
        return next((column for column, up in enumerate(self.up) if card in up), None)

    def goes_home(self, card: Card) -> bool:
        return self.home[card.suit] == card.rank - 1

    def columns_for(self, card: Card) -> list[int]:
        """The columns that would take `card`."""
        above, red = card.rank + 1, card.red
        return [
            column
            for column, up in enumerate(self.up)
            if ((up[-1].rank == above and up[-1].red != red) if up else card.rank == KING)
        ]

    def legal_moves(self) -> list[Move]:
        """Every legal move: the draw, then those from the waste, each column and home."""
        if self.won:
            return []
        takers: dict[tuple[int, bool], list[int]] = {}
        for column, up in enumerate(self.up):
            wanted = [(up[-1].rank - 1, not up[-1].red)] if up else [(KING, True), (KING, False)]
            for kind in wanted:
                takers.setdefault(kind, []).append(column)
        moves = [DRAW] if self.can_draw else []
        for pile in (self.waste[-1:], *self.up, self.home_tops):
            if pile and self.goes_home(pile[-1]):
                moves.append(Move(pile[-1], HOME))
            for card in pile:
                for column in takers.get((card.rank, card.red), ()):
                    moves.append(Move(card, column))
        return moves

    def play(self, move: Move) -> Board:
        """The position after `move`. Raises `IllegalMove`, which names the rule."""
        if self.won:
            raise IllegalMove(Illegal.ALREADY_WON())
        if move.card is None:
            return self._draw()
        source = self.pile_of(move.card)
        if source is None:
            raise IllegalMove(self._why_out_of_reach(move.card))
        if move.to == HOME:
            self._check_home(move.card, source)
        else:
            self._check_column(move.card, source, move.to)
        return self._carry(move.card, source, move.to)

    def play_all(self, moves: Iterable[Move]) -> Board:
        board = self
        for move in moves:
            board = board.play(move)
        return board

    def _draw(self) -> Board:
        rules, count = self.rules, self.rules.draw
        if self.stock:
            stock, waste = self.stock[count:], self.waste + self.stock[:count]
            return Board(
                rules, self.down, self.up, stock, waste, self.home, self.pass_number, self.points
            )
        if not self.waste:
            raise IllegalMove(Illegal.NOTHING_TO_DRAW())
        if not self.can_draw:
            raise IllegalMove(Illegal.STOCK_SPENT(n=rules.passes))
        points = max(0, self.points - scoring.recycle_cost(rules, self.pass_number))
        return replace(
            self, stock=self.waste, waste=(), pass_number=self.pass_number + 1, points=points
        )

    def _carry(self, card: Card, source: int, to: int) -> Board:
        down, up, waste, home = self.down, list(self.up), self.waste, list(self.home)
        run: Pile = (card,)
        gain = scoring.TO_HOME if to == HOME else 0
        if source == WASTE:
            waste, gain = waste[:-1], gain or scoring.WASTE_TO_COLUMN
        elif source == HOME:
            home[card.suit] -= 1
            gain = scoring.FROM_HOME
        else:
            at = up[source].index(card)
            up[source], run = up[source][:at], up[source][at:]
            if not at and down[source]:
                up[source] = down[source][-1:]
                down = (*down[:source], down[source][:-1], *down[source + 1 :])
                gain += scoring.TURN_UP
        if to == HOME:
            home[card.suit] += 1
        else:
            up[to] += run
        points = max(0, self.points + gain)
        return Board(
            self.rules, down, tuple(up), self.stock, waste, tuple(home), self.pass_number, points
        )

    def _why_out_of_reach(self, card: Card) -> Message:
        if self.home[card.suit] > card.rank:
            return Illegal.COVERED_AT_HOME(card=card)
        if card in self.waste[-self.rules.draw :]:
            return Illegal.COVERED_IN_WASTE(card=card, top=self.waste[-1])
        # One wording for face down, in the stock and deep in the waste, so it tells nothing.
        return Illegal.NOT_SHOWING(card=card)

    def _check_home(self, card: Card, source: int) -> None:
        if source == HOME:
            raise IllegalMove(Illegal.ALREADY_HOME(card=card))
        if source != WASTE and self.up[source][-1] != card:
            raise IllegalMove(Illegal.COVERED_IN_COLUMN(card=card, top=self.up[source][-1]))
        if not self.goes_home(card):
            wanted = Card.of(self.home[card.suit] + 1, card.suit)
            raise IllegalMove(Illegal.NOT_NEXT_HOME(card=card, next=wanted))

    def _check_column(self, card: Card, source: int, to: int) -> None:
        if to not in COLUMNS:
            raise IllegalMove(Illegal.NO_SUCH_PLACE())
        if source == to:
            raise IllegalMove(Illegal.ALREADY_THERE(card=card, column=to + 1))
        if not self.up[to]:
            if card.rank != KING:
                raise IllegalMove(Illegal.NOT_A_KING(card=card))
        elif not card.builds_on(self.up[to][-1]):
            raise IllegalMove(does_not_fit(card, to, self.up[to][-1]))
