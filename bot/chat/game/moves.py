"""The actions that change a position, and how each is told."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.chat import wording
from bot.chat.game.board import Showing, first_card
from bot.chat.game.controls import SUIT_PILES
from bot.chat.game.turn import Turn
from bot.chat.screen import Edit, Screen, Style, Upload
from bot.domain.errors import Refusal
from bot.domain.records import Kind
from bot.services import play, reviews
from engine import Board, Card, IllegalMove, Move, assists
from engine.game import Game
from engine.moves import DRAW, HOME, WASTE
from engine.notation import describe, read_moves, resolve
from engine.words import Place


async def draw(turn: Turn) -> Screen:
    return await _make(turn, lambda board: [DRAW])


async def skip(turn: Turn) -> Screen:
    return await _make(turn, assists.skip)


async def move(turn: Turn, code: str) -> Screen:
    return await _make(turn, lambda board: [Move.parse(code)])


async def typed(turn: Turn, text: str) -> Screen:
    return await _make(turn, lambda board: read_moves(board, text))


async def pile(turn: Turn, codes: str) -> Screen:
    """`codes` is the pile tapped, after the one that was selected if there was one."""
    if codes[1:] == "W" != codes[0]:
        codes = "W"  # Nothing can go to the waste, so this is a change of mind.
    board, source, target = turn.record.board, codes[0], codes[1:]
    card = first_card(board, source)
    if card is None:
        raise Refusal("That pile is empty. Tap the pile to move from, then where it goes.")
    if not target:
        note = "Now tap where it goes, or the same pile again to send its card home."
        cancel = turn.controls.button("Cancel", "show")
        return await turn.show(Showing(note, [cancel], selected=source))
    origin: Card | Place = card if source in SUIT_PILES else _place(source)
    if target != source:
        return await _make(turn, lambda board: [resolve(board, origin, _place(target))])
    try:
        home = resolve(board, origin, Place(HOME))
    except IllegalMove as refusal:
        return await turn.show(f"Selection cleared. {refusal}")
    return await _make(turn, lambda board: [home])


async def undo(turn: Turn) -> Screen:
    return await _step(turn, Game.undo, "Undone.")


async def redo(turn: Turn) -> Screen:
    return await _step(turn, Game.redo, "Redone.")


async def restart(turn: Turn) -> Screen:
    return await _step(turn, Game.restart, "Back to the deal. Redo takes that back.")


async def finish(turn: Turn) -> Screen:
    record = await play.complete(turn.app, turn.record)
    screen = await turn.show_after(record)
    if screen.upload is None:
        return screen
    alt = screen.upload.alt

    async def animate() -> Edit:
        film = await reviews.finish_animation(turn.app, turn.record.board, record, turn.player.look)
        return Edit(replace(screen, upload=Upload("finish.gif", film, alt)))

    return replace(screen, afterwards=[animate, *screen.afterwards])


async def resign(turn: Turn, sure: str = "") -> Screen:
    play.check_open(turn.record)
    only_try = turn.record.kind in (Kind.DAILY, Kind.CHALLENGE)
    # A command is typed on purpose; a button can be hit by a slip of the thumb.
    if not sure and (only_try or turn.request.pressed):
        question = "Resign this game?" + (
            " It is your one attempt at this deal." if only_try else ""
        )
        yes = turn.controls.button("Yes, resign", "resign", "yes", Style.RED)
        return await turn.show(Showing(question, [yes, turn.controls.button("Play on", "show")]))
    return await turn.show_after(await play.resign(turn.app, turn.record))


def suggestions(board: Board, text: str) -> list[tuple[str, str]]:
    """The legal moves that fit what has been typed, after the text itself.

    The text is offered unchecked, as whether a list is legal can depend on unseen cards.
    """
    useful, others = assists.sort_moves(board)
    text = text.strip()
    found = [(text, text)] if 0 < len(text) <= 100 else []
    for option in (*useful, *([DRAW] if board.can_draw else []), *others):
        label, code = describe(board, option), str(option)
        spellings = f"{label} {wording.spoken(label)} {code} {code.replace('T', '10')}".lower()
        if code != text and all(word in spellings for word in text.lower().split()):
            found.append((label, code))
    return found


async def _make(turn: Turn, choose: Callable[[Board], Sequence[Move]]) -> Screen:
    chosen: list[Move] = []

    def choose_and_keep(board: Board) -> Sequence[Move]:
        chosen.extend(choose(board))
        return chosen

    record = await play.move(turn.app, turn.player, turn.record, choose_and_keep)
    automatic = record.game.last_tap[len(chosen) :]
    return await turn.show_after(record, _tell(turn.record.board, chosen, automatic))


async def _step(turn: Turn, way: Callable[[Game], Game], note: str) -> Screen:
    return await turn.show_after(await play.step(turn.app, turn.record, way), note)


def _tell(board: Board, moves: Sequence[Move], automatic: Sequence[Move]) -> str:
    if set(moves) == {DRAW}:
        after = board.play_all(moves)
        if not after.waste:
            told = "Recycled the waste." if len(moves) == 1 else "Nothing to play in that round."
        elif len(moves) == 1:
            told = f"Drew {after.waste[-1].label}."
        else:
            told = f"Drew {len(moves)} times, to {after.waste[-1].label}."
    else:
        told = f"{describe(board, moves[0])}." if len(moves) == 1 else f"Made {len(moves)} moves."
    if len(automatic) > 4:
        return f"{told} {len(automatic)} cards went home."
    sent = ", ".join(move.card.label for move in automatic if move.card)
    return f"{told} {sent} went home." if sent else told


def _place(code: str) -> Place:
    return Place(HOME if code in SUIT_PILES else WASTE if code == "W" else int(code) - 1)
