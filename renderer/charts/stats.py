"""A player's record as a picture: a calendar of dailies, recent results, and their trends."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from PIL import Image

from engine.language import day_and_month, say, say_n, weekday_name
from renderer.canvas import ALT_TEXT_LIMIT
from renderer.canvas.paint import Stencil, lettering, solid, stroke
from renderer.canvas.palette import Ink
from renderer.canvas.png import encode_png
from renderer.canvas.shapes import circle, path, placed, rounded, star
from renderer.charts.results import DailyResult
from renderer.charts.trends import (
    NO_TRENDS,
    Trends,
    TrendWords,
    describe_trends,
    draw_trends,
    trend_words,
)
from renderer.looks import Look

WEEKS = 5
MOST_RECENT = 20
WIDTH, HEIGHT = 840, 720

_MARGIN, _CELL_WIDTH, _CELL_HEIGHT, _GAP = 24, 108, 66, 6
_CALENDAR_TOP, _STRIP_TOP = 112, 548
_TICK = path("M-10 0 L-3 8 L11 -9")
_FILLS = {
    DailyResult.WON: Ink.GOLD,
    DailyResult.HELPED: Ink.PAPER,
    DailyResult.UNFINISHED: Ink.SLATE,
}


class StatsWords(NamedTuple):
    calendar_heading: tuple[str, str]
    """A title, and a note that stands to the right of it."""
    weekdays: list[str]
    results: dict[DailyResult, str]
    strip_heading: tuple[str, str]
    strip_order: str
    trends: TrendWords


def stats_words(today: date, recent: Sequence[bool], trends: Trends = NO_TRENDS) -> StatsWords:
    days, recent = _days(today), recent[-MOST_RECENT:]
    span = f"{day_and_month(days[0])} – {day_and_month(today)}"
    tally = say_n("{wins} of {n} won", "{wins} of {n} won", len(recent), wins=sum(recent))
    return StatsWords(
        (say("Daily deals"), span),
        [weekday_name(day) for day in days[:7]],
        _result_names(),
        (say("Recent games"), tally if recent else say("None yet")),
        say("oldest first"),
        trend_words(trends),
    )


def render_stats(
    today: date,
    dailies: Mapping[date, DailyResult],
    recent: Sequence[bool],
    look: Look,
    words: StatsWords,
    trends: Trends = NO_TRENDS,
) -> bytes:
    """A PNG of the last `WEEKS` weeks, and of the last `MOST_RECENT` results, oldest first."""
    picture = Image.new("L", (WIDTH, HEIGHT + trends.height), Ink.FELT)
    _draw_calendar(picture, today, dailies, words)
    _draw_legend(picture, words)
    _draw_strip(picture, recent[-MOST_RECENT:], words)
    draw_trends(picture, HEIGHT, trends, words.trends)
    return encode_png(picture, look)


def describe_stats(
    today: date,
    dailies: Mapping[date, DailyResult],
    recent: Sequence[bool],
    trends: Trends = NO_TRENDS,
) -> str:
    """Lists the days and the results where there is room, and otherwise counts them."""
    days, recent = _days(today), recent[-MOST_RECENT:]
    first, last = day_and_month(days[0]), day_and_month(today)
    opening = say("Daily deals from {first} to {last}.", first=first, last=last)
    listed, counted = [], []
    for result, name in _result_names().items():
        if dates := [day_and_month(day) for day in days if dailies.get(day) == result]:
            fields = {"result": name, "count": len(dates)}
            # Translators: Such as "Won, 2: 3 Dec, 5 Dec."
            listed.append(say("{result}, {count}: {days}.", days=", ".join(dates), **fields))
            counted.append(say("{heading}: {contents}.", heading=name, contents=len(dates)))
    if not listed:
        listed = counted = [say("None played.")]
    tally = order = say("No finished games yet.")
    if recent:
        tally = say("Recent games: {wins} of {count} won.", wins=sum(recent), count=len(recent))
        # Translators: The results of games, in a list.
        results = ", ".join(say("won") if won else say("lost") for won in recent)
        order = f"{tally} {say('Oldest first: {results}.', results=results)}"
    forms = ([opening, *listed, order], [opening, *counted, order], [opening, *counted, tally])
    closing = describe_trends(trends)
    texts = [" ".join(sentences + closing) for sentences in forms]
    return next((text for text in texts if len(text) <= ALT_TEXT_LIMIT), texts[-1])


def _result_names() -> dict[DailyResult, str]:
    return {
        DailyResult.WON: say("Won"),
        DailyResult.HELPED: say("Won with help"),
        DailyResult.UNFINISHED: say("Unfinished"),
    }


def _days(today: date) -> list[date]:
    """From the Monday of the first week shown, to today."""
    count = 7 * (WEEKS - 1) + today.weekday()
    return [today - timedelta(back) for back in range(count, -1, -1)]


def _heading(picture: Image.Image, y: int, title: str, note: str) -> None:
    lettering(title, 38, "ls", room=420).paint(picture, Ink.CHALK, _MARGIN, y)
    lettering(note, 30, "rs", "Medium", room=352).paint(picture, Ink.CHALK, WIDTH - _MARGIN, y)


def _draw_calendar(
    picture: Image.Image, today: date, dailies: Mapping[date, DailyResult], words: StatsWords
) -> None:
    days = _days(today)
    _heading(picture, 54, *words.calendar_heading)
    for weekday, name in enumerate(words.weekdays):
        x = _MARGIN + weekday * (_CELL_WIDTH + _GAP) + _CELL_WIDTH // 2
        label = lettering(name, 26, weight="Medium", room=_CELL_WIDTH)
        label.paint(picture, Ink.CHALK, x, _CALENDAR_TOP - 12)
    for place, day in enumerate(days):
        x = _MARGIN + place % 7 * (_CELL_WIDTH + _GAP)
        y = _CALENDAR_TOP + place // 7 * (_CELL_HEIGHT + _GAP)
        result = dailies.get(day)
        inset = 0
        if day == today:
            _tile(_CELL_WIDTH, _CELL_HEIGHT, -3).paint(picture, Ink.CHALK, x, y)
            _tile(_CELL_WIDTH, _CELL_HEIGHT, 1).paint(picture, Ink.SHADE, x, y)
            inset = 4
        fill = _FILLS[result] if result else Ink.SHADE
        _tile(_CELL_WIDTH, _CELL_HEIGHT, inset).paint(picture, fill, x, y)
        ink = {Ink.SHADE: Ink.CHALK, Ink.SLATE: Ink.PAPER}.get(fill, Ink.LINE)
        lettering(str(day.day), 32).paint(picture, ink, x + 31, y + 45)
        if result:
            _symbol(result).paint(picture, ink, x + 79, y + 33)


def _draw_legend(picture: Image.Image, words: StatsWords) -> None:
    y = _CALENDAR_TOP + WEEKS * (_CELL_HEIGHT + _GAP) + 10
    # Each name has a share of the width in proportion to its length.
    room = (WIDTH - 2 * _MARGIN - 3 * 58 - 2 * 20) / len("".join(words.results.values()))
    x = _MARGIN
    for result, name in words.results.items():
        _tile(46, 46).paint(picture, _FILLS[result], x, y)
        ink = Ink.PAPER if result is DailyResult.UNFINISHED else Ink.LINE
        _symbol(result).paint(picture, ink, x + 23, y + 23)
        width = round(room * len(name))
        lettering(name, 30, "ls", "Medium", room=width).paint(picture, Ink.CHALK, x + 58, y + 34)
        x += 58 + width + 20


def _draw_strip(picture: Image.Image, recent: Sequence[bool], words: StatsWords) -> None:
    picture.paste(Ink.TRAY, (0, _STRIP_TOP, WIDTH, HEIGHT))
    _heading(picture, _STRIP_TOP + 50, *words.strip_heading)
    y = _STRIP_TOP + 70
    for place in range(MOST_RECENT):
        x = _MARGIN - 2 + 40 * place
        won = recent[place] if place < len(recent) else None
        fill = Ink.SHADE if won is None else Ink.GOLD if won else Ink.SLATE
        _tile(36, 52).paint(picture, fill, x, y)
        if won is not None:
            _outcome(won).paint(picture, Ink.LINE if won else Ink.PAPER, x + 18, y + 26)
    if len(recent) > 1:
        label = lettering(words.strip_order, 26, "ls", "Medium", room=WIDTH - 2 * _MARGIN)
        label.paint(picture, Ink.CHALK, _MARGIN, y + 84)


@cache
def _tile(width: int, height: int, inset: int = 0) -> Stencil:
    return solid(rounded(inset, inset, width - inset - 0.25, height - inset - 0.25, 9 - inset))


@cache
def _outcome(won: bool) -> Stencil:
    if won:
        return solid(star(0, 1, 15))
    return stroke(4.5, path("M-7 -7 L7 7"), path("M-7 7 L7 -7"))


@cache
def _symbol(result: DailyResult) -> Stencil:
    if result == DailyResult.WON:
        return solid(star(0, 1, 19))
    if result == DailyResult.HELPED:
        return stroke(5.5, placed(_TICK, 0, 0, 1.1))
    return solid(*(circle(x, 0, 4) for x in (-12, 0, 12)))
