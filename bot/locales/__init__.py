"""The languages that the bot speaks: English, and one for each `.po` file in this folder.

The files are read as they are, when first needed, so there is no compiled copy to go stale.
"""

from __future__ import annotations

import logging
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale

from bot.locales.catalogues import UNREADABLE, load
from bot.locales.formats import LocalFormats
from engine.language import Reader, reading_as, say
from engine.messages import meaning

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent
ENGLISH = Reader()


def reader_for(*preferences: str | None) -> Reader:
    """The reader of the first preference that is set, which is a language tag such as `pt-BR`.

    `es-ES` gets `es` if it has no catalogue of its own. A language with none gets English.
    """
    return _reader(next((tag for tag in preferences if tag), "en"))


def languages() -> dict[str, str]:
    """Each language's tag, and its name for itself."""
    names: dict[str, str] = {}
    for tag in ("en", *_files()):
        with reading_as(_reader(tag)) as who:
            # Translators: Not the word for English, but your own language's name for itself.
            name = say(meaning("this language", "English"))
        if who.language == tag:
            names[tag] = tag if name in names.values() else name
    return names


@cache
def _files() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(FOLDER.glob("*.po"))}


@lru_cache(maxsize=128)
def _reader(tag: str) -> Reader:
    language, _, region = tag.partition("-")
    fallback = _reader(language) if region else ENGLISH
    if tag not in _files():
        return fallback
    try:
        formats, catalogue = LocalFormats(Locale.parse(tag, sep="-")), load(_files()[tag])
    except UNREADABLE as error:
        log.error("%s cannot be read, and is not used: %s", _files()[tag], error)
        return fallback
    catalogue.add_fallback(fallback.catalogue)
    return Reader(tag, catalogue, formats=formats)
