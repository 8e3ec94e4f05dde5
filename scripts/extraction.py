"""Finding every message that the code can show."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

from bot.chat.client import Client
from bot.locales.catalogues import COMMAND
from bot.services.app import App
from bot.storage.database import Database

ROOT = Path(__file__).parents[1]
PACKAGES = ("engine", "renderer", "bot")
KEYWORDS: dict[str, Any] = {
    "say": (1,),
    "later": (1,),
    "say_n": (1, 2),
    "later_n": (1, 2),
    "meaning": ((1, "c"), 2),
}
"""The functions that mark a message, and which of their arguments hold it."""
_NOTE = "# Translators:"


def extract() -> Catalog:
    template = Catalog(project="Klondike", fuzzy=False)
    for package in PACKAGES:
        found = extract_from_dir(ROOT / package, [("**.py", _marked_calls)], keywords=KEYWORDS)  # type: ignore[list-item]  # Babel takes a function too.
        for file, line, text, notes, context in found:
            place = Path(package, file).as_posix(), line
            template.add(text, locations=[place], auto_comments=notes, context=context)
    # The commands are asked for their texts, which therefore need no marks. Nothing is opened.
    tree = Client(App(Database("sqlite:///unused.db"))).tree
    for command in tree.get_commands():
        for name, text in _command_texts(command.to_dict(tree)):
            template.add(text, auto_comments=[name], context=COMMAND)
    for message in template:
        message.flags.discard("python-format")  # Babel takes the "% o" of "50% of" for one.
    return template


def _marked_calls(
    file: IO[bytes], *_: object, options: object
) -> Iterator[tuple[int, str, object, list[str]]]:
    """Babel's own method for Python reads tokens, and fails on some calls within calls."""
    source = file.read().decode()
    lines = source.split("\n")
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        arguments = call.args[: len(KEYWORDS.get(name, ()))]
        texts = tuple(each.value for each in arguments if isinstance(each, ast.Constant))
        if texts:
            notes = _note_above(lines, arguments[0].lineno) or _note_above(lines, call.lineno)
            yield call.lineno, name, texts, notes
        elif any(isinstance(each, ast.JoinedStr | ast.IfExp | ast.BinOp) for each in arguments):
            raise ValueError(f"{file.name}:{call.lineno}: a template must be a plain string")


def _note_above(lines: list[str], line_number: int) -> list[str]:
    comment: list[str] = []
    for line in map(str.strip, reversed(lines[: line_number - 1])):
        if line.startswith(_NOTE):
            return [" ".join([line.removeprefix(_NOTE).strip(), *comment])]
        if not line.startswith("#"):
            break
        comment.insert(0, line.removeprefix("#").strip())
    return []


def _command_texts(node: dict[str, Any], prefix: str = "/") -> Iterator[tuple[str, str]]:
    """Each description and choice, with the command or option that it belongs to."""
    name = prefix + node["name"]
    yield name, node["description"]
    for choice in node.get("choices", ()):
        if not choice["name"].isdigit():
            yield f"A choice of {name}", choice["name"]
    for option in node.get("options", ()):
        yield from _command_texts(option, f"{name} ")
