"""Why a text cannot be cut into words, and which of its words to blame."""

import re
from collections.abc import Callable

from engine.messages import Code, Message, later
from engine.notation.spelling import GAP
from engine.notation.vocabulary import SUITS, Term, Vocabulary

_LONGEST_PHRASE = 4
"""How many words are looked at, from the one where reading stopped."""


class Unknown(Code):
    # Translators: In each refusal of a typed move, write the examples in your language's words,
    # between backticks. A test plays them.
    WORD = later(
        "I cannot read “{text}”. Try a card and where it goes (7h 8s, 7h 3, as home), "
        "two piles (w 3, 3 5), or d to draw."
    )
    COMMAND = later(
        "I cannot read “{text}”. That is not a move: it has a button or a command of its own."
    )
    STOCK = later(
        "I cannot read “{text}”. Write d to draw, or w for the card that you drew, as in w 3."
    )
    COLUMN = later("I cannot read “{text}”. Columns run from 1 to 7.")
    TWO_WAYS = later("“{text}” can be read in two ways. Write each card rank first, as in 7h 8s.")
    TWO_LANGUAGES = later(
        "“{text}” is one move in English letters and another in your language's. "
        "Write it in words, as in 7 of hearts to 8 of spades, or draw 3 times."
    )
    NO_RANK = later("“{text}” is not a whole card. Name its rank too, as in 7 of hearts or red 7.")


def blame(text: str, at: int, vocabulary: Vocabulary, can_read: Callable[[str], bool]) -> Message:
    """The refusal of a marked `text`, whose reading stopped `at` a character.

    Reading stops at the start of a phrase, but the fault may lie further on: German "Kreuz
    Siebener" stops at "Kreuz", which is a good word that lacks its rank.
    """

    def means(word: str, *terms: Term) -> bool:
        return bool(re.fullmatch(vocabulary.words(*terms), word.strip(".:?")))

    start = at - len(re.split(GAP, text[:at])[-1])
    phrase = re.split(r"[,;!\n]", text[start:])[0].split()[:_LONGEST_PHRASE]
    first = phrase[0]
    if means(first, Term.COMMAND):
        return Unknown.COMMAND(text=first)
    if means(first, Term.STOCK):
        return Unknown.STOCK(text=first)
    in_phrases = {word.casefold() for entry in vocabulary.entries(*Term) for word in entry.split()}
    for word in phrase:
        is_listed = means(word, *Term) or (len(word) > 1 and word.casefold() in in_phrases)
        if not is_listed and not can_read(word):
            return Unknown.WORD(text=word)
    is_half_a_card = means(first, *SUITS, Term.RED, Term.BLACK)
    return (Unknown.NO_RANK if is_half_a_card else Unknown.WORD)(text=first)
