"""A player's record as a picture: a calendar of dailies, and a strip of recent results."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from functools import cache

from PIL import Image

from renderer.looks import DEFAULT_LOOK, Look
from renderer.paint import Stencil, lettering, solid, stroke
from renderer.palette import Ink
from renderer.png import encode_png
from renderer.shapes import circle, path, placed, rounded, star

WEEKS = 5
MOST_RECENT = 20
WIDTH, HEIGHT = 840, 720

# Spelled out, because `strftime` would follow the host's language.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MARGIN, _CELL_WIDTH, _CELL_HEIGHT, _GAP = 24, 108, 66, 6
_CALENDAR_TOP, _STRIP_TOP = 112, 548
_TICK = path("M-10 0 L-3 8 L11 -9")


class DailyMark(StrEnum):
    WON = "won"
    HELPED = "helped"
    UNFINISHED = "unfinished"


_WORDS = {
    DailyMark.WON: "Won",
    DailyMark.HELPED: "Won with help",
    DailyMark.UNFINISHED: "Unfinished",
}
_FILLS = {DailyMark.WON: Ink.GOLD, DailyMark.HELPED: Ink.PAPER, DailyMark.UNFINISHED: Ink.SLATE}


def render_stats(
    today: date,
    dailies: Mapping[date, DailyMark],
    recent: Sequence[bool],
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """A PNG of the last `WEEKS` weeks, and of the last `MOST_RECENT` results, oldest first."""
    picture = Image.new("L", (WIDTH, HEIGHT), Ink.FELT)
    _draw_calendar(picture, today, dailies)
    _draw_legend(picture)
    _draw_strip(picture, recent[-MOST_RECENT:])
    return encode_png(picture, look)


def stats_alt_text(today: date, dailies: Mapping[date, DailyMark], recent: Sequence[bool]) -> str:
    days = _days(today)
    sentences = [f"Daily deals from {_day(days[0])} to {_day(today)}."]
    for mark, words in _WORDS.items():
        if marked := [_day(day) for day in days if dailies.get(day) == mark]:
            sentences.append(f"{words}, {len(marked)}: {', '.join(marked)}.")
    if len(sentences) == 1:
        sentences.append("None played.")
    if recent := recent[-MOST_RECENT:]:
        results = ", ".join("won" if won else "lost" for won in recent)
        sentences.append(f"Recent games, {_tally(recent)}, oldest first: {results}.")
    else:
        sentences.append("No finished games yet.")
    return " ".join(sentences)


def _days(today: date) -> list[date]:
    """From the Monday of the first week shown, to today."""
    count = 7 * (WEEKS - 1) + today.weekday()
    return [today - timedelta(back) for back in range(count, -1, -1)]


def _day(day: date, letters: int | None = None) -> str:
    return f"{day.day} {_MONTHS[day.month - 1][:letters]}"


def _tally(recent: Sequence[bool]) -> str:
    return f"{sum(recent)} of {len(recent)} won"


def _heading(picture: Image.Image, y: int, title: str, note: str) -> None:
    lettering(title, 38, "ls").paint(picture, Ink.CHALK, _MARGIN, y)
    lettering(note, 30, "rs", "Medium").paint(picture, Ink.CHALK, WIDTH - _MARGIN, y)


def _draw_calendar(picture: Image.Image, today: date, dailies: Mapping[date, DailyMark]) -> None:
    days = _days(today)
    _heading(picture, 54, "Daily deals", f"{_day(days[0], 3)} – {_day(today, 3)}")
    for weekday, name in enumerate(_WEEKDAYS):
        x = _MARGIN + weekday * (_CELL_WIDTH + _GAP) + _CELL_WIDTH // 2
        lettering(name, 26, weight="Medium").paint(picture, Ink.CHALK, x, _CALENDAR_TOP - 12)
    for place, day in enumerate(days):
        x = _MARGIN + place % 7 * (_CELL_WIDTH + _GAP)
        y = _CALENDAR_TOP + place // 7 * (_CELL_HEIGHT + _GAP)
        mark = dailies.get(day)
        inset = 0
        if day == today:
            _tile(_CELL_WIDTH, _CELL_HEIGHT, -3).paint(picture, Ink.CHALK, x, y)
            _tile(_CELL_WIDTH, _CELL_HEIGHT, 1).paint(picture, Ink.SHADE, x, y)
            inset = 4
        fill = _FILLS[mark] if mark else Ink.SHADE
        _tile(_CELL_WIDTH, _CELL_HEIGHT, inset).paint(picture, fill, x, y)
        ink = {Ink.SHADE: Ink.CHALK, Ink.SLATE: Ink.PAPER}.get(fill, Ink.LINE)
        lettering(str(day.day), 32).paint(picture, ink, x + 31, y + 45)
        if mark:
            _symbol(mark).paint(picture, ink, x + 79, y + 33)


def _draw_legend(picture: Image.Image) -> None:
    y = _CALENDAR_TOP + WEEKS * (_CELL_HEIGHT + _GAP) + 10
    for (mark, words), x in zip(_WORDS.items(), (_MARGIN, 200, 504), strict=True):
        _tile(46, 46).paint(picture, _FILLS[mark], x, y)
        ink = Ink.PAPER if mark is DailyMark.UNFINISHED else Ink.LINE
        _symbol(mark).paint(picture, ink, x + 23, y + 23)
        lettering(words, 30, "ls", "Medium").paint(picture, Ink.CHALK, x + 58, y + 34)


def _draw_strip(picture: Image.Image, recent: Sequence[bool]) -> None:
    picture.paste(Ink.TRAY, (0, _STRIP_TOP, WIDTH, HEIGHT))
    _heading(picture, _STRIP_TOP + 50, "Recent games", _tally(recent) if recent else "None yet")
    y = _STRIP_TOP + 70
    for place in range(MOST_RECENT):
        x = _MARGIN - 2 + 40 * place
        won = recent[place] if place < len(recent) else None
        fill = Ink.SHADE if won is None else Ink.GOLD if won else Ink.SLATE
        _tile(36, 52).paint(picture, fill, x, y)
        if won is not None:
            letter, ink = ("W", Ink.LINE) if won else ("L", Ink.PAPER)
            lettering(letter, 30).paint(picture, ink, x + 18, y + 37)
    if len(recent) > 1:
        lettering("oldest first", 26, "ls", "Medium").paint(picture, Ink.CHALK, _MARGIN, y + 84)


@cache
def _tile(width: int, height: int, inset: int = 0) -> Stencil:
    return solid(rounded(inset, inset, width - inset - 0.25, height - inset - 0.25, 9 - inset))


@cache
def _symbol(mark: DailyMark) -> Stencil:
    if mark == DailyMark.WON:
        return solid(star(0, 1, 19))
    if mark == DailyMark.HELPED:
        return stroke(5.5, placed(_TICK, 0, 0, 1.1))
    return solid(*(circle(x, 0, 4) for x in (-12, 0, 12)))
