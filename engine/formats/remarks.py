"""The lines round a deal that are no part of it: comments, and what other solvers report."""

import re
from collections.abc import Iterable, Iterator

_COMMENT = r"#(?![0-9][-–0-9\s#,;]*$).*|//.*|```\w*"
"""`#3` alone is a deal's number. Three backticks are the fence of a block pasted from a chat."""
_KLONDIKE_SOLVER = (
    r"Minimum Moves Needed:.*|(Minimal solution|Solved) in [0-9]+ moves.*"
    r"|(Impossible|Unknown)\. Max cards.*"
    r"|((DR[0-9]+|NEW|F[1-7]|[1-7WCDHS][1-7CDHS](-[0-9]+)?) ){20,}\S+"  # The moves of a win.
)
_MINIMAL_KLONDIKE = r"Moves:.*|\(Deal State:.*|Done [0-9:.]+"
_REMARK = re.compile(f"{_COMMENT}|{_KLONDIKE_SOLVER}|{_MINIMAL_KLONDIKE}", re.IGNORECASE)
_LAST_WORDS = re.compile(r"(?<=\S)[ \t]+(#\s|#[^\W\d]|//).*")

# MinimalKlondike draws the deal that it has just printed, under the letters of its piles.
_PICTURE_TOP = re.compile(r"A\s+B\s+C\s+D\s+E")
_PICTURE_ROW = re.compile(r"F G H I J K L|(\+?[2-9ATJQK][CDHS] ?){0,7}")


def without_remarks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The other lines, each with its number. Of several blank ones in a row, only the first."""
    after_blank = in_picture = False
    for number, line in enumerate(lines, 1):
        text = line.replace("\ufeff", "").strip()
        if not text:
            if not after_blank:
                yield number, "\n"
            after_blank = True
            continue
        if in_picture and _PICTURE_ROW.fullmatch(" ".join(text.split())):
            continue
        in_picture = bool(_PICTURE_TOP.fullmatch(text))
        if not in_picture and not _REMARK.fullmatch(text):
            after_blank = False
            yield number, _LAST_WORDS.sub("", text) + "\n"
