"""A game: a position and the log that led to it, with undo and redo.

The log is text, so that a stored game is resumed without being replayed. Taps are parted
by `;`. Each gives the points before it, then its moves, each with what is needed to take
it back: the cards drawn (0 for a recycle), or the pile it left and `!` if a card turned up.

    0 D:3;0 7H-3:W AS-F:5!

If the player then knew any face-down cards, having taken moves back, the points are followed by
`^` and the set of those cards in hexadecimal.

A move or an undo parses the last tap alone, however long the log has grown.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.board import Board, Pile
from engine.cards import Card
from engine.errors import IllegalMove
from engine.knowledge import CardSet, Knowledge, shown_by
from engine.messages import Code, later
from engine.moves import COLUMNS, HOME, PILE_CODES, WASTE, Line, Move

MAX_ACTIONS = 5000
"""The longest line. Every move and draw is an action; an undone one no longer counts."""


class HistoryRefusal(Code):
    CAPPED = later(
        "A game is capped at {cap} actions, and this one has {moves}. "
        "Undo, restart or deal a new game."
    )
    NO_UNDO = later("There is nothing to undo: this is the deal.")
    NO_RESTART = later("There is nothing to restart: this is the deal.")
    NO_REDO = later("There is nothing to redo.")


@dataclass(frozen=True, slots=True)
class Game:
    board: Board
    log: str = ""
    undone: str = ""
    """What each undo took back, parted by `|`, the latest last."""
    undos: int = 0
    recalled: CardSet = 0
    """The cards that the player saw, and that an undo or a restart then turned face down.

    Bit 0, which is no card's, stands for cards taken back before games recorded which they were.
    """

    @property
    def seen(self) -> CardSet:
        return self.recalled | shown_by(self.board)

    @property
    def retried(self) -> bool:
        """Whether a move that showed a new card was ever taken back."""
        return bool(self.recalled)

    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.board, self.recalled)

    @property
    def moves(self) -> int:
        return self.log.count(":")

    @property
    def last_tap(self) -> Line:
        return _moves_of(self.log.rpartition(";")[2])

    def taps(self) -> list[Line]:
        return [_moves_of(tap) for tap in self.log.split(";") if tap]

    def line(self) -> Line:
        return tuple(move for tap in self.taps() for move in tap)

    def recalled_at_taps(self) -> list[CardSet]:
        """For each tap, the face-down cards that the player knew as they made it."""
        heads = (tap.partition(" ")[0] for tap in self.log.split(";") if tap)
        return [int(head.partition("^")[2] or "0", 16) for head in heads]

    def idle_taps(self) -> int:
        """The taps since one turned up a card, took one from the waste, or drew in a first pass."""
        signs = ("!", ":W", " D:") if self.board.pass_number == 1 else ("!", ":W")
        return self.log.count(";", max(0, *map(self.log.rfind, signs)))

    def has_been_home(self, card: Card) -> bool:
        return f"{card.code}-F" in self.log

    def brought_down(self) -> set[Card]:
        """The cards in the columns that came back from home."""
        return {card for up in self.board.up for card in up if self.has_been_home(card)}

    def play(self, moves: Sequence[Move]) -> Game:
        """Make `moves` as one tap, all or nothing."""
        if not moves:
            return self
        if self.moves + len(moves) > MAX_ACTIONS:
            raise IllegalMove(HistoryRefusal.CAPPED(cap=MAX_ACTIONS, moves=self.moves))
        board = self.board
        known = self.recalled and self.recalled & ~shown_by(board)
        entries = [f"{board.points}^{known:x}" if known else str(board.points)]
        for move in moves:
            before, board = board, board.play(move)
            entries.append(f"{move}:{_way_back(before, move)}")
        return Game(board, _push(self.log, " ".join(entries)), "", self.undos, self.recalled)

    def undo(self) -> Game:
        if not self.log:
            raise IllegalMove(HistoryRefusal.NO_UNDO())
        return self.back(1)

    def restart(self) -> Game:
        if not self.log:
            raise IllegalMove(HistoryRefusal.NO_RESTART())
        return self.back(self.log.count(";") + 1)

    def back(self, taps: int) -> Game:
        """Take back the last `taps` taps as one undo."""
        log, *taken = f";{self.log}".rsplit(";", taps)
        board = self.board
        for tap in reversed(taken):
            points, *entries = tap.split()
            for entry in reversed(entries):
                board = _take_back(board, entry)
            board = replace(board, points=int(points.partition("^")[0]))
        recalled = self.recalled | shown_by(self.board) & ~shown_by(board)
        return Game(board, log[1:], f"{self.undone}|{';'.join(taken)}", self.undos + 1, recalled)

    def redo(self) -> Game:
        if not self.undone:
            raise IllegalMove(HistoryRefusal.NO_REDO())
        undone, _, taps = self.undone.rpartition("|")
        board = self.board.play_all(move for tap in taps.split(";") for move in _moves_of(tap))
        return Game(board, _push(self.log, taps), undone, self.undos, self.recalled)


def _push(taps: str, tap: str) -> str:
    return f"{taps};{tap}" if taps else tap


def _moves_of(tap: str) -> Line:
    return tuple(Move.parse(entry.partition(":")[0]) for entry in tap.split()[1:])


def _way_back(board: Board, move: Move) -> str:
    if move.card is None:
        return str(min(board.rules.draw, len(board.stock)))
    source = board.pile_of(move.card)
    assert source is not None
    turned = source in COLUMNS and board.down[source] and board.up[source][0] == move.card
    return PILE_CODES[source] + ("!" if turned else "")


def _take_back(board: Board, entry: str) -> Board:
    text, _, way = entry.partition(":")
    card, to = Move.parse(text)
    if card is None:
        if drawn := int(way):
            stock, waste = board.waste[-drawn:] + board.stock, board.waste[:-drawn]
            return replace(board, stock=stock, waste=waste)
        return replace(board, stock=(), waste=board.stock, pass_number=board.pass_number - 1)
    down, up, waste, home = list(board.down), list(board.up), board.waste, list(board.home)
    run: Pile = (card,)
    if to == HOME:
        home[card.suit] -= 1
    else:
        at = up[to].index(card)
        up[to], run = up[to][:at], up[to][at:]
    source = PILE_CODES.index(way[0])
    if source == WASTE:
        waste += run
    elif source == HOME:
        home[card.suit] += 1
    elif way.endswith("!"):
        down[source], up[source] = down[source] + up[source], run
    else:
        up[source] += run
    return replace(board, down=tuple(down), up=tuple(up), waste=waste, home=tuple(home))
