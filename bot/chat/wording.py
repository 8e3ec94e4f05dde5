"""Numbers, dates and other people's text, as they are shown."""

import re
import unicodedata

from bot.domain.game_view import GameView
from bot.domain.records import Tier
from engine import KlondikeError, Rules
from engine.errors import message_of
from engine.messages import Message, later
from engine.rules import rules_name
from renderer.figures import clock as clock
from renderer.figures import difficulty as difficulty
from renderer.figures import score as score
from renderer.words import dollars as dollars
from renderer.words import say, say_n, tell

_TIERS = {
    # Translators: Of a game won without help, and without taking back a move that showed a card.
    Tier.CLEAN: later("Clean"),
    Tier.RETRIED: later("Retried"),
    Tier.HELPED: later("Helped"),
}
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


def rules(played_under: Rules) -> str:
    return tell(rules_name(played_under))


def moment(when: float) -> str:
    """A Discord timestamp, which each reader sees relative to now."""
    return f"<t:{int(when)}:R>"


def time_of_day(when: float) -> str:
    """A Discord timestamp, which each reader sees by their own clock."""
    return f"<t:{int(when)}:t>"


def moves(count: int) -> str:
    return say_n("{n} move", "{n} moves", count)


def against_par(over: int) -> str:
    if not over:
        return say("level with par")
    # Translators: As in golf: this many moves more, or fewer, than par.
    return say("{n} over par", n=over) if over > 0 else say("{n} under par", n=-over)


def tier(level: Tier) -> str:
    return say(_TIERS[level])


def win_line(level: Tier, move_count: int, par: int | None, seconds: float) -> str:
    """All that a win is ranked by, in that order."""
    against = [against_par(move_count - par)] if par else []
    return " · ".join([tier(level), moves(move_count), *against, clock(seconds)])


def result_line(game: GameView, *, with_par: bool = True) -> str:
    """How a game went, without a word about its cards."""
    home = game.knowledge.cards_home
    if game.outcome is None:
        return say("{home} of 52 home so far", home=home)
    if not game.won:
        return say("{home} of 52 home", home=home)
    return win_line(game.tier, game.moves, game.par if with_par else None, game.seconds)
