"""Reading `.env` as editors and shells save it.

Values are taken literally. python-dotenv would expand `${...}` in a password, turn the `\\n` of
a quoted Windows path into a new line, and pass over a line that it cannot read.
"""

import difflib
import re
from collections.abc import Collection
from pathlib import Path

import webencodings

from bot.domain.errors import SetupError

_ASSIGNMENT = re.compile(r"(?:(?:export|set)\s+|\$env:)?([A-Za-z_][\w.-]*)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""(?:"(.*?)"|'(.*?)'|[“”](.*?)[“”]|[‘’](.*?)[‘’])\s*(?:#.*)?""")
_QUOTES = tuple("\"'“”‘’")
_INVISIBLE = re.compile("[\0\ufeff\u200b\u2060]")
"""What pasting from a web page leaves, or appending with PowerShell's `>>`."""
_LIKENESS = 0.85
"""How like a setting's name another must be, from 0 to 1, to be taken for a misspelling."""


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that `path` gives to `names`. Other programs' variables are left alone.

    Raises `SetupError`, which never quotes a line, since any line may hold a secret.
    """
    values = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", _text(path)), 1):
        line = line.strip()
        if not line or line.startswith("#"):
            continue
        try:
            name, text = _assignment(line)
            if name not in names:
                _refuse_if_misspelt(name, names)
            elif value := _value(name, text):
                values[name] = value
        except ValueError as fault:
            raise SetupError(f"{path}, line {number}: {fault}.") from None
    return values


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return ("".join(quoted.groups("")) if quoted else text).strip()


def _text(path: Path) -> str:
    try:
        if not path.is_file():
            if (notepads := path.with_name(f"{path.name}.txt")).is_file():
                raise SetupError(f"{notepads} is not read. Rename it to {path.name}.")
            return ""
        data = path.read_bytes()
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    text, _encoding = webencodings.decode(data, "utf-8")  # Or UTF-16, by its byte-order mark.
    return _INVISIBLE.sub("", text)


def _assignment(line: str) -> tuple[str, str]:
    if record := _ASSIGNMENT.fullmatch(line):
        return record[1].upper(), record[2]
    raise ValueError("expected NAME=value, all on one line")


def _refuse_if_misspelt(name: str, names: Collection[str]) -> None:
    """Ignoring a misspelt DATABASE_URL would quietly start the bot on an empty database."""
    for near in difflib.get_close_matches(name, names, 1, _LIKENESS):
        if not name.startswith(f"{near}_"):  # DATABASE_URL_OLD is put aside on purpose.
            raise ValueError(f"{name} is not a setting; the nearest is {near}")


def _value(name: str, text: str) -> str:
    if not text.lstrip().startswith(_QUOTES):
        value = re.split(r"\s#", text)[0].strip()
    elif _QUOTED.fullmatch(text.strip()):
        value = unquoted(text)
    else:
        raise ValueError(f"the quotes round the value of {name} do not match")
    if re.search("[\0-\x08\ufffd]", value):
        raise ValueError(f"{name} has a character that cannot be read; save the file as UTF-8")
    return value
