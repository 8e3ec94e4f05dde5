"""`/solitaire move`: the typed text, and the choices that Discord shows while it is being typed."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from gettext import NullTranslations

from bot.chat.game.acting import act, perform
from bot.chat.request import Request
from bot.chat.screen import Screen
from bot.domain import actions
from engine import KlondikeError, Move
from engine.knowledge import Knowledge
from engine.language import reader, reading_as, tell
from engine.moves import DRAW
from engine.notation.resolving import move_name
from engine.notation.spelling import plain_text
from engine.notation.typed import read_known
from engine.notation.vocabulary import Vocabulary
from engine.play.usefulness import sort_moves

_LONGEST_CHOICE = 100


async def type_moves(request: Request, text: str) -> Screen:
    await request.viewer()  # The words that they may use depend on their language.
    return await perform(request, actions.Typed(text, vocabulary_of(reader().catalogue)))


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    """The text itself, unchecked; then the move that it means, and others that it could begin."""
    known, text = (await act(request, actions.Show())).game.knowledge, typed.strip()
    if len(text) > _LONGEST_CHOICE:
        return []
    board = known.imagined()
    useful, others = sort_moves(board)
    legal = (*useful, *([DRAW] if board.can_draw else []), *others)
    fitting = [move for move in legal if _is_spelled_with(text, known, move)]
    with suppress(KlondikeError):
        meant = read_known(text, known, vocabulary_of(reader().catalogue)) or ()
        fitting = [*meant, *fitting] if len(meant) == 1 else fitting
    choices = {text: text} if text else {}
    for move in fitting:
        choices.setdefault(str(move), tell(move_name(known, move))[:_LONGEST_CHOICE])
    return [(name, value) for value, name in choices.items()]


@lru_cache(maxsize=32)
def vocabulary_of(catalogue: NullTranslations) -> Vocabulary:
    return Vocabulary.translated(catalogue.gettext)


def _is_spelled_with(text: str, known: Knowledge, move: Move) -> bool:
    """Whether each word of `text` is part of some name of `move`."""
    name, code = move_name(known, move), str(move)
    with reading_as(replace(reader(), cards_in_words=True)):
        in_words = tell(name)
    spellings = plain_text(f"{name} {tell(name)} {in_words} {code} {code.replace('T', '10')}")
    return all(word in spellings for word in plain_text(text).split())
