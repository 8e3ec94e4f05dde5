"""The choices that Discord shows while a move is being typed."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.request import Request
from bot.domain import actions
from bot.services import play
from engine.assists import sort_moves
from engine.moves import DRAW
from engine.resolving import move_name
from renderer.words import reader, reading_as, tell

_LONGEST_CHOICE = 100


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    """The legal moves that fit what has been typed, after the text itself.

    The text is offered unchecked, as whether a list is legal can depend on unseen cards.
    """
    seen = await play.act(request.app, request.visitor, actions.Look())
    request.meet(seen.player)
    board, text = seen.game.knowledge.imagined(), typed.strip()
    useful, others = sort_moves(board)
    found = [(text, text)] if 0 < len(text) <= _LONGEST_CHOICE else []
    for move in (*useful, *([DRAW] if board.can_draw else []), *others):
        name, code = move_name(board, move), str(move)
        with reading_as(replace(reader(), cards_in_words=True)):
            in_words = tell(name)
        spellings = f"{tell(name)} {in_words} {code} {code.replace('T', '10')}".lower()
        if code != text and all(word in spellings for word in text.lower().split()):
            found.append((tell(name)[:_LONGEST_CHOICE], code))
    return found
