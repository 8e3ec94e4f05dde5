"""Numbers, dates and other people's text, as they are shown."""

import re
import unicodedata
from datetime import date

from bot.domain.records import GameRecord
from engine import Scoring
from engine.cards import DECK

_WORDS = {card.label: card.words for card in DECK}
_CARDS = re.compile(f"({'|'.join(_WORDS)})( →)?")
_BLACK_SUITS = re.compile("(?<!\u2060)[♣♠]")
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: str) -> str:
    """`text` shown as it was typed: no markdown, mention, link or stray change of direction."""
    text = "".join(c for c in text if unicodedata.bidirectional(c) not in _DIRECTION_MARKS)
    text = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]", " ", text)
    text = re.sub(r"[\\*_~`|\[\]<>#]", r"\\\g<0>", text)
    text = text.replace("@", "@\u200b").replace("://", ":\u200b//")
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\u2068{text}\u2069"  # Isolated, or it would reorder the figures beside it.
    return text


def name(text: str) -> str:
    """A person's name. An invisible joiner keeps `Q♦` in it from being taken for a card."""
    return re.sub("(?=[♣♦♥♠])", "\u2060", plain(text))


def spoken(text: str) -> str:
    """With cards in words, since screen readers say `♥` as "black heart suit"."""
    return _CARDS.sub(lambda found: _WORDS[found[1]] + (" to" if found[2] else ""), text)


def printed(text: str) -> str:
    """With black suits asked for as type: as emoji, they are black on a dark theme's grey."""
    return _BLACK_SUITS.sub("\\g<0>\ufe0e", text)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def score(amount: int, scoring: Scoring) -> str:
    return dollars(amount) if scoring is Scoring.VEGAS else f"{amount:,}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def moment(when: float) -> str:
    """A Discord timestamp, which each reader sees relative to now."""
    return f"<t:{int(when)}:R>"


def place(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"


def result_line(record: GameRecord) -> str:
    """How a game went, without a word about its cards."""
    if not record.won:
        return f"{record.board.cards_home} of 52 home" + ("" if record.outcome else " so far")
    parts = (score(record.total, record.rules.scoring), count(record.game.moves, "move"))
    return " · ".join((*parts, clock(record.seconds))) + (" · helped" if record.helped else "")
