"""The message of a game in play: whose it is, how it stands, a note, and the controls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import wording
from bot.chat.game.controls import Controls, with_green
from bot.chat.game.ranking import ranking
from bot.chat.screen import Button, Row, Screen
from bot.domain.actions import Pointer
from bot.domain.game_view import GameView
from bot.domain.records import Kind
from bot.presenters import facts, labels
from engine import Card
from engine.language import say
from engine.moves import DRAW
from renderer.board.marks import Marks
from renderer.requests import BoardPicture


@dataclass(frozen=True, slots=True)
class Showing:
    """What a board message says and points out besides the position."""

    note: str = ""
    answers: Sequence[Button] = ()
    """To a question in the note. They take the place of the move buttons."""
    pointer: Pointer | None = None
    selected: Card | None = None
    """The card that a pile button has picked up."""
    rows: Sequence[Row] = ()
    """In place of the usual controls."""


def board_screen(name: str, controls: Controls, showing: Showing) -> Screen:
    game, pointer = controls.game, showing.pointer or Pointer()
    note = showing.note
    if controls.offers.stuck and not (showing.answers or showing.rows or showing.pointer):
        note = f"{note}\n{_stuck(game)}".strip()
    if pointer.options:
        note += "\n" + ranking(game, pointer.options, brief=controls.player.text_board)
    text = f"{heading(name, game)}\n{note or say('Your move.')}"
    marks = Marks(game.last_tap, showing.selected, pointer.moves or None)
    rows = showing.rows or _rows(controls, showing, pointer)
    return Screen(
        text, rows, BoardPicture(game.knowledge, marks), private=game.private, shows_game=True
    )


def heading(name: str, game: GameView) -> str:
    """Whose game this is, of what sort, and how it stands."""
    about = facts.about(game, with_number=not game.is_public_result)
    return f"-# {' · '.join(filter(None, [wording.name(name), *about]))}\n**{facts.status(game)}**"


def _stuck(game: GameView) -> str:
    if game.kind.is_with_others:
        return say("**Stuck:** no move gets any further. More has ways to restart or give up.")
    if not game.moves:
        return say(labels.STUCK)
    return say(
        "**Stuck:** no move gets any further. Rewind looks for an earlier position that could be "
        "won; Review ends the game and goes over it."
    )


def _rows(controls: Controls, showing: Showing, pointer: Pointer) -> Sequence[Row]:
    game = controls.game
    extras = list(showing.answers) or _extras(controls, pointer)
    hinted = controls.hinted(pointer.press) if pointer.press else None
    if controls.player.pile_buttons:
        if hinted and pointer.moves != (DRAW,):
            extras.insert(0, hinted)
        rows = controls.pile_rows(extras)
    else:
        rows = controls.move_rows(extras, {pointer.moves: hinted} if hinted else {})
        if showing.answers:
            rows[1] = showing.answers
    if pointer.finish:
        hinted = controls.finish
    elif pointer.rewind and game.moves:
        hinted = controls.rewind
    return with_green(rows, hinted) if hinted else rows


def _extras(controls: Controls, pointer: Pointer) -> list[Button]:
    """The buttons that only some positions call for."""
    game = controls.game
    extras = [controls.finish] if game.can_finish else _ways_out(controls, pointer)
    may_redo = game.can_redo and game.kind is not Kind.TOGETHER
    return [*extras, controls.redo] if may_redo else extras


def _ways_out(controls: Controls, pointer: Pointer) -> list[Button]:
    game = controls.game
    if game.kind.is_with_others or not (pointer.lost or controls.offers.stuck):
        return []
    can_go_back = game.moves and (pointer.rewind or not pointer.lost)
    ways_back = [controls.rewind, controls.review, controls.restart] if can_go_back else []
    return [*ways_back, controls.new_deal]
