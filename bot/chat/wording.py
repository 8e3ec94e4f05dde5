"""Numbers, dates and other people's text, as they are shown."""

import re
import unicodedata

from engine import KlondikeError
from engine.errors import message_of
from engine.language import dollars as dollars
from engine.language import tell
from engine.language.figures import clock as clock
from engine.language.figures import difficulty as difficulty
from engine.language.figures import score as score
from engine.messages import Message

_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: str) -> str:
    """`text` shown as it was typed: no markdown, mention, link or stray change of direction."""
    text = "".join(c for c in text if unicodedata.bidirectional(c) not in _DIRECTION_MARKS)
    text = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]", " ", text)
    text = re.sub(r"[\\*_~`|\[\]<>#]", r"\\\g<0>", text)
    text = text.replace("@", "@\u200b").replace("://", ":\u200b//")
    # Discord makes a link of an invite or a host even without its https://.
    text = re.sub(r"(?i)\.(?=[a-z]{2,}/)|(?<=www)\.", ".\u200b", text)
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\u2068{text}\u2069"  # Isolated, or it would reorder the figures beside it.
    return text


def name(text: str) -> str:
    """A person's name."""
    return plain(text)


def told(*messages: Message) -> str:
    """The messages as sentences, with any text that a user typed made safe."""
    return " ".join(tell(message, plain) for message in messages)


def error_text(error: KlondikeError) -> str:
    message = message_of(error)
    return told(message) if message else plain(str(error))


def moment(when: float) -> str:
    """A Discord timestamp, which each reader sees relative to now."""
    return f"<t:{int(when)}:R>"


def time_of_day(when: float) -> str:
    """A Discord timestamp, which each reader sees by their own clock."""
    return f"<t:{int(when)}:t>"
