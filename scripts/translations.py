"""Keeps the catalogues in bot/locales in step with the code. See docs/translating.md.

python -m scripts.translations update    give every catalogue the code's present messages
python -m scripts.translations add it    start a catalogue for a new language
python -m scripts.translations check     fail on a missing, stale or unfit translation
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import discord
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from bot.locales import FOLDER
from bot.locales.catalogues import UNREADABLE, faults, forms, is_translated, read, translatable
from scripts.extraction import extract

_COMMAND_NAMES = re.compile(r"/solitaire(?:-admin)?(?: [a-z]+(?=[`.,:]|$))?")


def update(path: Path, template: Catalog) -> None:
    """A reworded message keeps its old translation, marked as fuzzy and unused until checked."""
    catalogue = read(path)
    catalogue.update(template, update_creation_date=False)
    save(path, catalogue)


def add(tag: str, template: Catalog) -> Path:
    path = FOLDER / f"{tag.replace('-', '_')}.po"
    if not path.exists():
        save(path, Catalog(path.stem, project="Klondike", fuzzy=False, header_comment=""))
    update(path, template)
    return path


def save(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def problems(path: Path, template: Catalog) -> Iterator[str]:
    try:
        catalogue = read(path)
    except UNREADABLE as error:
        yield f"{path.name}: cannot be read: {error}"
        return
    # A regional catalogue holds only what differs from its language's.
    is_regional = "_" in path.stem and path.with_stem(path.stem.partition("_")[0]).exists()
    for wanted in translatable(template):
        found = catalogue.get(wanted.id, wanted.context)
        if found is None or forms(found.id) != forms(wanted.id):
            yield f"{path.name}: missing: {_name(wanted)}"
        elif not is_translated(found) and (any(forms(found.string)) or not is_regional):
            state = "marked as fuzzy" if found.fuzzy else "not translated"
            yield f"{path.name}:{found.lineno}: {state}: {_name(found)}"
    for message in translatable(catalogue):
        if template.get(message.id, message.context) is None:
            yield f"{path.name}:{message.lineno}: no longer in the code: {_name(message)}"
        elif is_translated(message):
            for fault in (*faults(message), *_slips(message)):
                yield f"{path.name}:{message.lineno}: {fault}: {_name(message)}"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m scripts.translations",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("update")
    actions.add_parser("check")
    tags = {tag for each in discord.Locale for tag in (each.value, each.value.partition("-")[0])}
    actions.add_parser("add").add_argument("language", choices=sorted(tags - {"en"}))
    args, template = parser.parse_args(arguments), extract()
    if args.action == "add":
        print(f"Translate {add(args.language, template)}")
        return 0
    paths = sorted(FOLDER.glob("*.po"))
    if args.action == "update":
        for path in paths:
            update(path, template)
    found = [problem for path in paths for problem in problems(path, template)]
    print(*found, f"{len(template)} messages, {len(found)} to put right.", sep="\n")
    return 1 if found and args.action == "check" else 0


def _slips(message: Message) -> Iterator[str]:
    """Mistakes that the bot can live with, but that players would see."""
    english = forms(message.id)[-1]
    for text in forms(message.string):
        for command in set(_COMMAND_NAMES.findall(english)):
            if command not in text:
                yield f"it lacks {command}, whose name stays English"
        for mark in ("**", "`"):
            if text.count(mark) % 2:
                yield f"it has a {mark} without its partner"


def _name(message: Message) -> str:
    return repr(forms(message.id)[0][:60])


if __name__ == "__main__":
    sys.exit(main())
