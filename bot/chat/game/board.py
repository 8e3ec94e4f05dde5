"""The board message: a status line, the position, and the controls."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from bot.chat import wording
from bot.chat.game.controls import SUIT_PILES, Controls, with_green
from bot.chat.screen import Button, Row, Screen, Upload
from bot.domain.records import GameRecord, Kind, Player
from engine import Board, Card, Move
from engine.progress import is_stuck
from renderer.board import render_board
from renderer.marks import Marks
from renderer.text import alt_text, text_board

STUCK = "**Stuck:** no move gets any further from here. Undo, restart or take a new deal."
_MARKED_MOVES = 4
"""Of a long typed list, marking every card that moved would mark most of the table."""
_DRAWING = ThreadPoolExecutor(1, thread_name_prefix="boards")
"""More threads would only pass the GIL among themselves, which measured a tenth slower."""


@dataclass(frozen=True, slots=True)
class Showing:
    """What a board message says and marks besides the position."""

    note: str = ""
    extras: Sequence[Button] = ()
    hint: Move | None = None
    green: Button | None = None
    selected: str = ""
    """A pile button's code."""
    rows: Sequence[Row] = ()
    """In place of the usual controls."""


async def board_screen(player: Player, record: GameRecord, now: float, showing: Showing) -> Screen:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_DRAWING, _board_screen, player, record, now, showing)


def position_screen(player: Player, board: Board, marks: Marks, text: str) -> Screen:
    """`text` over the position, as a picture or in words. Blocks."""
    view = board.view()
    if player.text_board:
        return Screen(f"{text}\n{text_board(view, marks)}")
    picture = render_board(view, player.look, marks)
    return Screen(text, upload=Upload("board.png", picture, alt_text(view, marks)))


def status(record: GameRecord, now: float) -> str:
    score = wording.score(record.board.score, record.rules.scoring)
    seconds = record.clock(now) if record.kind is Kind.DAILY else record.seconds
    return f"Score {score} · Moves {record.game.moves} · {wording.clock(seconds)}"


def small_print(player: Player, record: GameRecord, now: float) -> str:
    """Whose game this is, and of what sort. A deal's number would give its cards to a solver."""
    numbered = record.kind is Kind.NUMBERED or (record.outcome and now >= record.secret_until)
    facts = (
        wording.name(player.name),
        record.day and f"Daily {wording.day_name(record.day)}",
        record.kind is Kind.CHALLENGE and "Challenge",
        record.kind is Kind.PRACTICE and "Unranked",
        str(record.rules),
        record.proved and f"Winnable{f', {record.difficulty}' if record.difficulty else ''}",
        record.par and f"Par {record.par}",
        numbered and f"Deal {record.number}",
        record.helped and "Helped",
    )
    return "-# " + " · ".join(str(fact) for fact in facts if fact)


def first_card(board: Board, code: str) -> Card | None:
    """The deepest card that can be lifted from the pile with this button code."""
    if code in SUIT_PILES:
        return next((card for card in board.home_tops if card.suit == SUIT_PILES[code]), None)
    pile = board.waste[-1:] if code == "W" else board.up[int(code) - 1]
    return pile[0] if pile else None


def _board_screen(player: Player, record: GameRecord, now: float, showing: Showing) -> Screen:
    board, controls = record.board, Controls(record)
    note, extras = showing.note, list(showing.extras)
    if record.can_finish:
        extras.append(controls.finish)
    elif not extras and not showing.rows and not showing.hint and is_stuck(board):
        note, extras = f"{note}\n{STUCK}".strip(), [controls.restart, controls.new_deal]

    if showing.rows:
        rows = showing.rows
    elif player.pile_buttons:
        if showing.hint and showing.hint.card:
            extras.insert(0, controls.move(showing.hint))
        rows = controls.pile_rows(extras, showing.selected, player)
    else:
        rows = controls.move_rows(extras, showing.hint)

    selected = first_card(board, showing.selected) if showing.selected else None
    marks = Marks(record.game.last_tap[-_MARKED_MOVES:], selected, showing.hint)
    text = f"{small_print(player, record, now)}\n**{status(record, now)}**\n{note or 'Your move.'}"
    screen = position_screen(player, board, marks, text)
    rows = with_green(rows, showing.green) if showing.green else rows
    return Screen(screen.text, rows, screen.upload, private=record.private)
