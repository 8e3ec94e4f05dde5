"""The buttons under a board. The rows keep their number, so that Draw stays under the thumb."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.chat.game.routes import Control, ExactTap, Tap, TapPile, Verb
from bot.chat.screen import Button, Menu, Row, Style, chosen_if
from bot.domain.actions import Foundation, NextPlayable, Pile, Play
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Player
from bot.presenters import labels
from engine import Suit
from engine.language import AS_TYPE, Reader, reader, say, suit_symbol, tell
from engine.messages import Message, later
from engine.moves import COLUMNS, DRAW, WASTE, Line
from engine.play.choices import steps_of
from engine.play.narration import tap_name
from engine.play.offers import LONGEST_CHAIN, in_board_order, offers

_SUITS = {"S": Suit.SPADES, "H": Suit.HEARTS, "C": Suit.CLUBS, "D": Suit.DIAMONDS}
"""In the picture's order."""
PILES: dict[str, Pile] = {
    "W": WASTE,
    **{code: Foundation(suit) for code, suit in _SUITS.items()},
    **{str(column + 1): column for column in COLUMNS},
}
"""By the code of each one's button."""
_SUIT_NAMES = (later("Clubs"), later("Diamonds"), later("Hearts"), later("Spades"))
_BUTTONS_IN_A_ROW, _OPTIONS_IN_A_MENU, _LONGEST_LABEL = 5, 25, 80
_FITS_A_PHONE = 38
"""Characters on a button. A phone cuts off the end of a longer label, where its cost is."""


class Controls:
    def __init__(self, player: Player, game: GameView, hints_left: int | None = None) -> None:
        """`hints_left` is for a game that has only a few."""
        self.player, self.game, self._hints_left = player, game, hints_left
        self.offers = offers(game.knowledge, game.brought_down)
        self._board = self.offers.board

    def button(
        self, label: str, verb: Verb, style: Style = Style.GREY, *, enabled: bool = True
    ) -> Button:
        return Button(label, Control(self.game.id, self.game.revision, verb), style, enabled)

    def confirm(self, label: str, verb: Verb, style: Style) -> list[Button]:
        """The two answers to a question."""
        yes = Control(self.game.id, self.game.revision, verb, confirmed=True)
        return [Button(label, yes, style), self.button(say(labels.PLAY_ON), Verb.SHOW)]

    def tap(self, moves: Line) -> Button:
        label = self._name(moves)
        if moves == (DRAW,):
            return self.button(label, Verb.DRAW, enabled=self._board.can_draw)
        # Blue, so that a black suit shows even on a device that insists on emoji.
        return Button(label, Tap(self.game.id, self.game.revision, moves), Style.BLUE)

    def hinted(self, press: Play | NextPlayable) -> Button:
        """The button for a hint's tap, which may be too long to name in full."""
        if isinstance(press, NextPlayable):
            return self._first_row()[1]
        if press.moves == (DRAW,):
            return self.draw
        label = self._name(press.moves, LONGEST_CHAIN)
        if not self._fits(label):
            label = self._name(press.moves, 1)
        if len(label) > _LONGEST_LABEL:
            label = say("Play hint")
        route = Tap if press.assisted else ExactTap
        return Button(label, route(self.game.id, self.game.revision, press.moves), Style.BLUE)

    @property
    def draw(self) -> Button:
        if not self._board.can_draw:
            return self.button(say(labels.DRAW), Verb.DRAW, enabled=False)
        return self.tap((DRAW,))

    @property
    def redo(self) -> Button:
        return self.button(say(labels.REDO), Verb.REDO)

    @property
    def restart(self) -> Button:
        return self.button(say(labels.RESTART), Verb.RESTART, enabled=self.game.moves > 0)

    @property
    def rewind(self) -> Button:
        return self.button(say(labels.REWIND), Verb.REWIND, enabled=self.game.moves > 0)

    @property
    def review(self) -> Button:
        return self.button(say(labels.REVIEW), Verb.REVIEW)

    @property
    def finish(self) -> Button:
        return self.button(say(labels.AUTO_COMPLETE), Verb.FINISH, Style.BLUE)

    @property
    def new_deal(self) -> Button:
        return self.button(labels.new_deal(self.player.options.rules.scoring), Verb.NEW)

    def move_rows(self, extras: Sequence[Button], pinned: Mapping[Line, Button]) -> list[Row]:
        """One row for the moves that matter most and for `extras`; the rest are in the menu.

        The moves in `pinned` get their buttons whatever else there is.
        """
        featured = map(self._cut_to_fit, self.offers.featured)
        lines = [line for line in dict.fromkeys((*pinned, *featured)) if line != (DRAW,)]
        room = max(_BUTTONS_IN_A_ROW - len(extras), len(pinned))
        shown = in_board_order(self._board, lines[:room])
        taps = [pinned.get(line) or self.tap(line) for line in shown]
        row = [*taps, *extras][:_BUTTONS_IN_A_ROW]
        return [
            self._first_row(),
            row or [self._nothing_to_play()],
            self._menu(shown, lines[room:]),
        ]

    def pile_rows(self, extras: Sequence[Button], selected: str = "") -> list[Row]:
        def pile(label: str, code: str) -> Button:
            route = TapPile(self.game.id, self.game.revision, selected + code)
            return Button(label, route, chosen_if(code == selected))

        player = self.player
        top = [pile(say("Waste"), "W")]
        for code, suit in _SUITS.items():
            top.append(
                pile(say(_SUIT_NAMES[suit]) if player.text_board else suit_symbol(suit), code)
            )
        if player.left_handed and not player.text_board:
            top.reverse()  # As the picture's top row is.
        columns = [pile(number, number) for number in "1234567"]
        if len(extras) <= 2:
            return [self._first_row(), top, columns[:4], [*columns[4:], *extras]]
        if len(extras) == 3:
            return [self._first_row(), top, columns[:5], [*columns[5:], *extras]]
        return [self._first_row(), top, columns[:4], columns[4:], extras[:_BUTTONS_IN_A_ROW]]

    def more_rows(self, *, other_games: bool, table: bool = False) -> list[Row]:
        this_game = [self.restart, self.button(say(labels.RESIGN), Verb.RESIGN)]
        if self.game.kind is not Kind.RACE:
            this_game += [self.button(say(labels.CAN_I_WIN), Verb.CHECK), self.rewind]
        if other_games:
            this_game.append(self.button(say(labels.OTHER_GAME), Verb.SWITCH))
        elsewhere = [
            self.new_deal,
            self.button(say("Change rules"), Verb.RULES),
            self.button(say("Settings"), Verb.SETTINGS),
            self.button(say(labels.HELP), Verb.HELP),
        ]
        if table:
            elsewhere.append(self.button(say(labels.IN_BROWSER), Verb.TABLE))
        first = [*self._first_row()[:-1], self.button(say(labels.BACK), Verb.SHOW)]
        return [first, this_game, elsewhere, *self.king_menu()]

    def king_menu(self) -> list[Row]:
        """The moves that change nothing but the look of the board, if there are any."""
        if not self.offers.pointless or self.player.pile_buttons:
            return []
        shuffles = [
            (self.tap(line).label, ExactTap(self.game.id, self.game.revision, line))
            for line in self.offers.pointless
        ]
        return [Menu(say("Move a King to another empty column"), shuffles)]

    def _name(self, moves: Line, most_named: int | None = None) -> str:
        ranked = self.game.kind.ranked
        return _label(reader(), tap_name(self._board, moves, most_named, ranked=ranked))

    def _fits(self, label: str) -> bool:
        if reader().cards_in_words:  # It is heard, so only Discord's limit matters.
            return len(label) <= _LONGEST_LABEL
        return len(label.replace(AS_TYPE, "")) <= _FITS_A_PHONE

    def _cut_to_fit(self, line: Line) -> Line:
        """As much of a chain as a button can name, and at least its first move."""
        *earlier, last = steps_of(line)
        if not earlier or self._fits(self._name(line)):
            return line
        return self._cut_to_fit(line[: -len(last)])

    def _first_row(self) -> list[Button]:
        return [
            self.draw,
            self.button(
                say(labels.NEXT_PLAYABLE), Verb.NEXT_PLAYABLE, enabled=self.offers.worth_drawing
            ),
            self.button(say(labels.UNDO), Verb.UNDO, enabled=self._can_undo),
            *([] if self.game.kind is Kind.RACE else [self._hint]),
            self.button(say(labels.MORE), Verb.MORE),
        ]

    @property
    def _can_undo(self) -> bool:
        """In a channel's game, only the last tap can be taken back."""
        return self.game.moves > 0 and not (self.game.kind is Kind.TOGETHER and self.game.can_redo)

    @property
    def _hint(self) -> Button:
        if (left := self._hints_left) is None:
            return self.button(say(labels.HINT), Verb.HINT)
        # Even with none left, the last can be shown again until somebody moves.
        return self.button(f"{say(labels.HINT)} ({left})", Verb.HINT)

    def _nothing_to_play(self) -> Button:
        route = Control(self.game.id, self.game.revision, Verb.SHOW, confirmed=True)
        return Button(say("No card to play"), route, enabled=False)

    def _menu(self, shown: list[Line], overflow: list[Line]) -> Menu:
        """Every single move that has no button, then whatever else there is room for."""
        lines = [line for line in (*overflow, *self.offers.others) if line not in shown]
        kept = sorted(dict.fromkeys(lines), key=lambda line: len(line) > 1)[:_OPTIONS_IN_A_MENU]
        taps = map(self.tap, in_board_order(self._board, kept))
        options = [(tap.label, tap.route) for tap in taps]
        if not options:
            return Menu(say("No other moves"), [])
        return Menu(say("Other moves ({count})", count=len(options)), options)


@lru_cache(maxsize=2048)
def _label(_reader: Reader, name: Message) -> str:
    """A board has a dozen labels, and nearly all of them have been worded before."""
    return tell(name)


def with_green(rows: Sequence[Row], green: Button) -> list[Row]:
    def marked(button: Button) -> Button:
        return replace(button, style=Style.GREEN) if button.route == green.route else button

    return [row if isinstance(row, Menu) else list(map(marked, row)) for row in rows]
