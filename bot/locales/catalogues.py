"""Reading a `.po` file, and telling whether a translation in it is fit to use."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

log = logging.getLogger(__name__)

UNREADABLE = (OSError, ValueError, LookupError, PoFileError, UnknownLocaleError)

COMMAND = "slash command"
"""The context of the descriptions and choices that Discord lists."""
_LONGEST_IN_A_COMMAND = 100


def read(path: Path) -> Catalog:
    # Some Windows editors begin a file with a byte order mark.
    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    return read_po(BytesIO(content), abort_invalid=True)


def load(path: Path) -> GNUTranslations:
    """The file's translations. One that is unfit is left out, so that it cannot spoil a reply."""
    catalogue, compiled = read(path), BytesIO()
    for message in translatable(catalogue):
        if not is_translated(message):
            catalogue.delete(message.id, message.context)
        elif fault := next(faults(message), None):
            log.warning("%s, line %s, is not used: %s", path, message.lineno, fault)
            catalogue.delete(message.id, message.context)
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def translatable(catalogue: Catalog) -> list[Message]:
    """Every entry but the header."""
    return [message for message in catalogue if message.id]


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def faults(message: Message) -> Iterator[str]:
    """What would make the translation fail, or lose a part of what the English says."""
    wanted = set().union(*map(_placeholders, forms(message.id)))
    # A plural form may spell its number out, as in "one card".
    optional = {"{n}"} if message.pluralizable else set()
    for text in forms(message.string):
        try:
            found = _placeholders(text)
        except ValueError:
            yield "it has a { or } without its partner"
            continue
        if unknown := found - wanted - optional:
            yield f"it has {', '.join(sorted(unknown))}, which the English has not"
        if lacking := wanted - found - optional:
            yield f"it lacks {', '.join(sorted(lacking))}"
        if message.context == COMMAND and len(text) > _LONGEST_IN_A_COMMAND:
            yield f"it has {len(text)} characters, and Discord allows {_LONGEST_IN_A_COMMAND}"


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's one text, or its plural forms."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _placeholders(template: str) -> set[str]:
    if "{" not in template and "}" not in template:
        return set()
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }
