"""The buttons under a board. There are always four rows, so that Draw stays under the thumb."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat.screen import Button, Menu, Row, Style, chosen_if, component_id
from bot.domain.records import GameRecord, Player
from engine import Move, Suit
from engine.assists import can_skip, recycle_points, sort_moves
from engine.notation import describe

SUIT_PILES = {"S": Suit.SPADES, "H": Suit.HEARTS, "C": Suit.CLUBS, "D": Suit.DIAMONDS}
"""In the picture's order. A pile button's code is one of these, `W`, or a column's number."""
_ROW, _PHONE_ROW, _MENU = 5, 3, 25


@dataclass(frozen=True, slots=True)
class Controls:
    record: GameRecord

    def button(
        self, label: str, verb: str, arg: str = "", style: Style = Style.GREY, enabled: bool = True
    ) -> Button:
        return Button(label, self._id(verb, arg), style, enabled)

    def move(self, move: Move) -> Button:
        if move.card is None:
            return self.draw
        # Blue, so that a black suit shows even on a device that insists on emoji.
        return self.button(describe(self.record.board, move), "move", str(move), Style.BLUE)

    @property
    def draw(self) -> Button:
        board, label = self.record.board, "Draw"
        if board.can_draw and not board.stock:
            costs = [f"-{recycle_points(board)}"] if recycle_points(board) else []
            costs += ["1 pass"] if board.rules.passes else []
            label = f"Recycle ({', '.join(costs)})" if costs else "Recycle"
        return self.button(label, "draw", enabled=board.can_draw)

    @property
    def skip(self) -> Button:
        return self.button("Skip", "skip", enabled=can_skip(self.record.board))

    @property
    def redo(self) -> Button:
        return self.button("Redo", "redo", enabled=bool(self.record.game.undone))

    @property
    def restart(self) -> Button:
        return self.button("Restart", "restart", enabled=bool(self.record.game.log))

    @property
    def rewind(self) -> Button:
        return self.button("Rewind", "rewind", enabled=bool(self.record.game.log))

    @property
    def finish(self) -> Button:
        return self.button("Auto-complete", "finish", style=Style.BLUE)

    @property
    def new_deal(self) -> Button:
        return self.button("New deal", "new")

    def move_rows(self, extras: Sequence[Button], hint: Move | None) -> list[Row]:
        board = self.record.board
        useful, others = sort_moves(board)
        extras = extras or [self.redo]
        # A hinted move gets a button, and so does any that the menu has no room for.
        promoted = [hint] if hint in others else []
        promoted += [move for move in others if move != hint][_MENU:]
        shown = [move for move in board.legal_moves() if move in useful or move in promoted]
        while len(shown) + len(extras) > 2 * _ROW:
            shown.remove(next(move for move in reversed(shown) if move != hint))
        listed = [move for move in (*useful, *others) if move not in shown][:_MENU]
        buttons = [self.move(move) for move in shown]
        split = max(_PHONE_ROW, (len(buttons) + len(extras) + 1) // 2)
        options = [(describe(board, move), str(move)) for move in listed]
        placeholder = f"Other moves ({len(options)})" if options else "No other moves"
        return [
            self._first_row(),
            buttons[:split] or [self.button("No card to play", "show", "none", enabled=False)],
            [*buttons[split:], *extras],
            Menu(placeholder, self._id("move"), options),
        ]

    def pile_rows(self, extras: Sequence[Button], selected: str, player: Player) -> list[Row]:
        def pile(label: str, code: str) -> Button:
            return self.button(label, "pile", selected + code, chosen_if(code == selected))

        top = [pile("Waste", "W")]
        for code, suit in SUIT_PILES.items():
            top.append(pile(suit.word.title() if player.text_board else suit.symbol, code))
        if player.look.left_handed and not player.text_board:
            top.reverse()  # As the picture's top row is.
        last = [*(pile(number, number) for number in "1234567"), *(extras or [self.redo])]
        split = max(4, len(last) - _ROW)
        return [self._first_row(), top, last[:split], last[split:]]

    def more_rows(self, *, other_games: bool) -> list[Row]:
        first = [*self._first_row()[:-1], self.button("Back", "show")]
        switch = [self.button("Other game", "switch")] if other_games else []
        return [
            first,
            [self.redo, self.restart, self.button("Resign", "resign")],
            [self.button("Can I still win?", "check"), self.rewind, *switch],
            [self.new_deal, self.button("Settings", "settings"), self.button("Help", "help")],
        ]

    def _first_row(self) -> list[Button]:
        undo = self.button("Undo", "undo", enabled=bool(self.record.game.log))
        return [
            self.draw,
            self.skip,
            undo,
            self.button("Hint", "hint"),
            self.button("More", "more"),
        ]

    def _id(self, *parts: str) -> str:
        return component_id("board", self.record.id, self.record.revision, *filter(None, parts))


def with_green(rows: Sequence[Row], green: Button) -> list[Row]:
    return [
        row
        if isinstance(row, Menu)
        else [replace(b, style=Style.GREEN) if b.id == green.id else b for b in row]
        for row in rows
    ]
