"""Text made plain for reading, and the way back to the words as they were typed."""

import re

from engine.notation.vocabulary import NUMBERS, fold_but_mark_accents

GAP = r"[\s,;!]"
"""What parts one word from the next."""
_LONGEST_QUOTE = 30

_SAME_SIGNS = str.maketrans("♧♢♡❤♤🅰", "♣♦♥♥♠a") | str.maketrans({"🔟": "10"})
SUIT_NAMES = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "heart": "♥", "spades": "♠"}
_EMOJI_NAMES = {
    **SUIT_NAMES,
    **{term.value: str(number) for number, term in enumerate(NUMBERS[:9], 1)},
    **{f"{name.removesuffix('s')}_suit": sign for name, sign in SUIT_NAMES.items()},
    "zero": "0",
    "keycap_ten": "10",
    "arrow_right": "→",
}


def plain_text(text: str) -> str:
    """`text` folded, with single spaces, one sign for each suit, and `:hearts:` as that sign."""
    return marked_text(text).casefold()


def marked_text(text: str) -> str:
    """As `plain_text`, but a letter that had an accent is a capital."""
    text = re.sub(r"[^\S\n]+", " ", fold_but_mark_accents(text).translate(_SAME_SIGNS))
    return re.sub(r":(\w+):", lambda name: _EMOJI_NAMES.get(name[1], name[0]), text)


def as_typed(part: str, text: str) -> str:
    """A `part` of `marked_text(text)` with the capitals and accents of `text`, fit for quoting."""
    typed = {marked_text(word): word for word in re.split(GAP, text)}
    words = " ".join(typed.get(word) or word.casefold() for word in part.split())
    return "".join(filter(str.isprintable, words))[:_LONGEST_QUOTE]
