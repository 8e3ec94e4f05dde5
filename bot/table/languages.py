"""The reader for whom a request's answer is worded."""

from __future__ import annotations

import re
from datetime import timedelta

from babel.dates import format_timedelta

from bot.domain.records import Player
from bot.locales import reader_for
from bot.services.account.table_sessions import Session
from engine.language import reader, set_reader


def word_for_browser(accept_language: str) -> None:
    """Until a session is found, all that is known of the reader is this header."""
    set_reader(reader_for(re.split("[,; ]", accept_language)[0]))


def word_for_player(session: Session, player: Player | None = None) -> None:
    """Follow the player's choice of language, once they are loaded, or else the session's."""
    set_reader(reader_for(player.language if player else None, session.locale))


def time_from_now(seconds: float) -> str:
    """As in "in 40 minutes", which chat leaves to Discord to word."""
    locale = reader().language.replace("-", "_")
    span = timedelta(seconds=seconds)
    return format_timedelta(span, threshold=1, add_direction=True, locale=locale)
