"""Hint, "Can I still win?" and Rewind. Each marks a game as helped."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from bot.chat.game.board import Showing
from bot.chat.game.controls import Controls
from bot.chat.game.turn import Turn
from bot.chat.screen import Screen, Style
from bot.domain.records import GameRecord, Kind
from bot.services import advice, play
from engine.assists import can_skip, skip
from engine.hints import reason
from engine.moves import DRAW
from engine.notation import describe
from engine.review import Finding

_LOST = "**This position cannot be won.** Rewind goes back to the last one that could."


async def hint(turn: Turn, sure: str = "") -> Screen:
    if question := _ask_first(turn, "hint", sure):
        return await turn.show(question)
    found = await advice.advise(turn.app, turn.record)
    return await turn.show_after(found.record, _hint(found))


async def check(turn: Turn, sure: str = "") -> Screen:
    if question := _ask_first(turn, "check", sure):
        return await turn.show(question)
    found = await advice.advise(turn.app, turn.record)
    if found.lost:
        showing = _lost(found.record)
    elif found.record.plan:
        showing = Showing("**Yes, you can still win.** Hint shows the way.")
    else:
        showing = Showing("I could not tell in the time I have. Play on, or ask again.")
    return await turn.show_after(found.record, showing)


async def rewind(turn: Turn, sure: str = "") -> Screen:
    if question := _ask_first(turn, "rewind", sure):
        return await turn.show(question)
    record, point = await advice.rewind(turn.app, turn.record)
    undone = turn.record.game.moves - record.game.moves
    if point.board and point.losing_move:
        culprit = f"move {(point.index or 0) + 1}, {describe(point.board, point.losing_move)}"
        note = f"**Rewound** to before {culprit}, which lost the game. From here you can win."
    elif undone:
        note = "**Rewound** to a position that can be won. I could not tell which move lost it."
    elif point.finding is Finding.STILL_WINNABLE:
        note = "No need to rewind: you can still win from here."
    elif point.finding is Finding.NEVER_WINNABLE:
        note = "This deal could never be won, so there is nowhere to rewind to."
        return await turn.show_after(record, Showing(note, [Controls(record).new_deal]))
    else:
        note = "I could not tell in time where the game was lost, if it was. Nothing has moved."
    return await turn.show_after(record, note)


def _ask_first(turn: Turn, verb: str, sure: str) -> Showing | None:
    play.check_open(turn.record)
    if sure or turn.record.helped or turn.record.kind is not Kind.DAILY:
        return None
    note = "Help has a price in the daily: your win would rank below every win without help."
    go_on = turn.controls.button("Get help", verb, "yes", Style.GREEN)
    return Showing(note, [go_on, turn.controls.button("Play on", "show")])


def _hint(found: advice.Advice) -> Showing:
    record = found.record
    board, controls = record.board, Controls(record)
    if found.lost:
        return _lost(record)
    if record.can_finish:
        return Showing("**Hint: Auto-complete.** It wins from here.", green=controls.finish)
    if not found.moves:
        note = "I can find no move that gets further. Undo, restart or take a new deal."
        return Showing(note, [controls.restart, controls.new_deal])
    best, *others = found.moves
    green = controls.move(best)
    if best == DRAW and can_skip(board):
        draws = len(list(takewhile(DRAW.__eq__, record.plan))) if record.plan else len(skip(board))
        green = controls.skip if 1 < len(skip(board)) <= draws else green
    note = f"**Hint: {green.label}**, as {reason(board, best)}."
    note += " It leads to a win." if record.plan else ""
    if others:
        note += (
            f"\nNext best, by rule of thumb: {', '.join(describe(board, m) for m in others[:2])}."
        )
    return Showing(note, hint=best, green=green)


def _lost(record: GameRecord) -> Showing:
    controls = Controls(record)
    if not record.game.log:
        return Showing("**This deal cannot be won.**", [controls.new_deal])
    rewind = replace(controls.rewind, style=Style.GREEN)
    return Showing(_LOST, [rewind, controls.restart, controls.new_deal])
