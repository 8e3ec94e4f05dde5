"""The words that moves are typed in: English, and beside it one language from a catalogue.

Each `Term` is a list of words parted by commas. A translation lists its own language's words, as
many or as few as it has:

- Capitals do not matter, and a word may hold spaces.
- A player may leave out any accent. In a word of up to three letters, they may not add one.
- `черв*` stands for any word that begins so and has up to five more letters.
- `-ya` is an ending, joined to the word before it.
- Anything in brackets is left out, so `(none)` is an empty list.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, unique

from engine.cards import Suit
from engine.messages import later

LETTER = r"[^\W\d_]"
_NOTHING = "(?!)"
_SHORT_WORD = 3
"""Up to this length, an added accent is likelier to make another word than to be a slip."""


@unique
class Term(Enum):
    # Translators: Words that players type, listed as engine/notation/vocabulary.py says.
    # Names of the suit.
    CLUBS = later("clubs, club")
    # Translators: Words that players type. Names of the suit.
    DIAMONDS = later("diamonds, diamond")
    # Translators: Words that players type. Names of the suit.
    HEARTS = later("hearts, heart")
    # Translators: Words that players type. Names of the suit.
    SPADES = later("spades, spade")
    # Translators: Words that players type. The card's names and its letter.
    ACE = later("ace, a")
    # Translators: Words that players type. The card's names and its letter.
    JACK = later("jack, j")
    # Translators: Words that players type. The card's names and its letter.
    QUEEN = later("queen, q")
    # Translators: Words that players type. The card's names and its letter.
    KING = later("king, k")
    # Translators: Words that players type. The number, as in "column one".
    ONE = later("one")
    # Translators: Words that players type. The number, and the card's name.
    TWO = later("two")
    # Translators: Words that players type. The number, and the card's name.
    THREE = later("three")
    # Translators: Words that players type. The number, and the card's name.
    FOUR = later("four")
    # Translators: Words that players type. The number, and the card's name.
    FIVE = later("five")
    # Translators: Words that players type. The number, and the card's name.
    SIX = later("six")
    # Translators: Words that players type. The number, and the card's name.
    SEVEN = later("seven")
    # Translators: Words that players type. The number, and the card's name.
    EIGHT = later("eight")
    # Translators: Words that players type. The number, and the card's name.
    NINE = later("nine")
    # Translators: Words that players type. The number, and the card's name.
    TEN = later("ten")
    # Translators: Words that players type, as in "the first column".
    FIRST = later("first")
    # Translators: Words that players type, as in "the second column".
    SECOND = later("second")
    # Translators: Words that players type, as in "the third column".
    THIRD = later("third")
    # Translators: Words that players type, as in "the fourth column".
    FOURTH = later("fourth")
    # Translators: Words that players type, as in "the fifth column".
    FIFTH = later("fifth")
    # Translators: Words that players type, as in "the sixth column".
    SIXTH = later("sixth")
    # Translators: Words that players type, as in "the seventh column".
    SEVENTH = later("seventh")
    # Translators: Endings that players type after a digit, as in "4th column".
    ORDINAL = later("-st, -nd, -rd, -th")
    # Translators: Words that players type, as in "red seven".
    RED = later("red, reds")
    # Translators: Words that players type, as in "black eight".
    BLACK = later("black, blacks")
    # Translators: Words that players type between a rank and its suit.
    OF = later("of (a suit)")
    # Translators: Words that players type for one of the seven columns.
    COLUMN = later("column, col, pile, tableau, stack")
    # Translators: Words that players type for the foundations. Include those on the buttons.
    HOME = later("home, foundation, foundations")
    # Translators: Words that players type for the cards drawn from the stock.
    WASTE = later("waste, discards, discard pile")
    # Translators: Words that players type for the cards not yet drawn. Include the buttons' word.
    STOCK = later("stock, deck")
    # Translators: Words that players type for an empty column. Include those on the buttons.
    EMPTY = later("empty, space, gap")
    # Translators: Words that players type before the place where a card goes.
    TO = later("to, into")
    # Translators: Words that players type before the card that another is put on.
    ON = later("on, onto, on to, on top of")
    # Translators: Words that players type before the place that a card leaves.
    FROM = later("from, off")
    # Translators: Endings or words that follow the place where a card goes: Turkish "-ya, üstüne".
    TO_AFTER = later("(endings that mean to)")
    # Translators: Endings or words that follow the place that a card leaves: Turkish "-dan".
    FROM_AFTER = later("(endings that mean from)")
    # Translators: Other endings that a card or pile may take, up to three in a row.
    ENDING = later("(other endings)")
    # Translators: Words that players type to turn cards from the stock. Include the button's.
    DRAW = later("draw, draws")
    # Translators: Words that players type to turn the waste over. Include the button's.
    RECYCLE = later("recycle, redeal")
    # Translators: Words that players type, as in "draw three cards".
    CARDS = later("cards, card")
    # Translators: Words that players type, as in "draw three times".
    TIMES = later("times, time")
    # Translators: Words that players type between two moves.
    THEN = later("then, and")
    # Translators: Words that players type and that change nothing: articles, and verbs for "move".
    FILLER = later("move, play, put, place, send, the, an, please")
    # Translators: Words that players may type as a move, and that have a button of their own.
    COMMAND = later("undo, redo, hint, skip, restart, resign, autocomplete, help")


SUITS = (Term.CLUBS, Term.DIAMONDS, Term.HEARTS, Term.SPADES)
NUMBERS = (
    *(Term.ONE, Term.TWO, Term.THREE, Term.FOUR, Term.FIVE),
    *(Term.SIX, Term.SEVEN, Term.EIGHT, Term.NINE, Term.TEN),
)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    translations: tuple[tuple[Term, str], ...] = ()

    @classmethod
    def translated(cls, translate: Callable[[str], str]) -> Vocabulary:
        """English and the language of `translate`, which is a catalogue's `gettext`."""
        return cls(tuple((term, translate(term.value)) for term in Term))

    def entries(self, *terms: Term) -> list[str]:
        """The terms' words and endings in both languages, as `fold_but_mark_accents` gives them."""
        lists = [term.value for term in terms]
        lists += [words for term, words in self.translations if term in terms]
        return _entries(fold_but_mark_accents(",".join(lists)))

    def words(self, *terms: Term, letters: bool | None = None) -> str:
        """A pattern for the terms' words. `letters` asks for only, or no, single letters."""
        return _any_of(
            _pattern(entry, any_accents=len(entry) > _SHORT_WORD)
            for entry in self.entries(*terms)
            if not entry.startswith("-") and letters in (None, len(entry) == 1)
        )

    def endings(self, *terms: Term) -> str:
        """A pattern for the terms' endings."""
        endings = (entry[1:] for entry in self.entries(*terms) if entry.startswith("-"))
        return _any_of(_pattern(ending, any_accents=True) for ending in endings)

    def suit_initials(self) -> dict[str, frozenset[Suit]]:
        """The first letters of the suits' names in the other language, and the suits of each."""
        initials: dict[str, frozenset[Suit]] = {}
        for term, words in self.translations:
            if term in SUITS and words != term.value:
                for letter in (name[0] for name in word_list(words)):
                    initials[letter] = initials.get(letter, frozenset()) | {Suit(SUITS.index(term))}
        return initials


ENGLISH = Vocabulary()

_PLAIN = str.maketrans(
    {"ı": "i", "œ": "oe", "’": "'", "‘": "'", "ʼ": "'", "\r": "\n", "\u2028": "\n", "\u20e3": None}
)
_ACCENTED = re.compile(rf"{LETTER}(?=[\u0300-\u036f])")
_STRUCK_OUT = "\u0334\u0335\u0336\u0337\u0338"


def word_list(text: str) -> list[str]:
    """The entries of a list, folded, longest first."""
    return _entries(fold(text))


def fold(text: str) -> str:
    """`text` without the differences that carry no meaning.

    Those are case (with Turkish dotted and dotless i), accents, width, the script of a digit,
    the frame of a keycap, and the invisible marks that come along with pasted emoji.
    """
    return fold_but_mark_accents(text).casefold()


def fold_but_mark_accents(text: str) -> str:
    """As `fold`, but a letter that had an accent becomes a capital.

    The letters of the English shorthand match only small ones. So Turkish `aç` is `aC`, which can
    be the word for "turn over", and cannot be the Ace of clubs.
    """
    text = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold().translate(_PLAIN)
    text = _ACCENTED.sub(lambda letter: letter[0].upper(), text.replace("i\u0307", "i"))
    return "".join(
        str(unicodedata.decimal(sign)) if sign.isdecimal() else sign
        for sign in text
        if unicodedata.category(sign) not in ("Mn", "Cf") or sign in _STRUCK_OUT
    )


def _entries(folded: str) -> list[str]:
    listed = re.sub(r"\(.*?\)", "", folded).split(",")
    found = {" ".join(entry.split()) for entry in listed} - {"", "-", "*"}
    return sorted(found, key=lambda entry: (-len(entry), entry))


def _pattern(entry: str, *, any_accents: bool) -> str:
    """Matches `entry` with or without its accents, and with others too if `any_accents`."""
    pattern = re.escape(entry).replace(r"\ ", " +")
    if any_accents:
        pattern = f"(?i:{pattern})"
    else:
        pattern = "".join(f"(?i:{sign})" if sign.isupper() else sign for sign in pattern)
    return pattern.replace(r"\*", LETTER + "{0,5}")


def _any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns) or _NOTHING})"
