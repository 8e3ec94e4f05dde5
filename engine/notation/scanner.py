"""Typed text, cut into the words of the move language. Every character belongs to some word.

The scanner is a list of rules, each a pattern and its meaning. At each point in the text, the
first rule that fits is used. Where a language spells a word as English spells another, the English
one stands unless it is part of a longer phrase: `as` is the Ace of spades, `as de cœur` is not.

People also shorten cards by their own language's initials, so that Portuguese `7c` may be the 7 of
"copas", which are hearts. Asked for `own_initials`, the scanner gives that second reading.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from engine.cards import ACE, Card, Suit
from engine.errors import AmbiguousMove, UnreadableText, message_of
from engine.moves import COLUMNS, HOME, WASTE
from engine.notation.spelling import SUIT_NAMES, as_typed, marked_text
from engine.notation.tokens import Draws, Empty, Place, Rank, Sign, Target, Word
from engine.notation.unknown import Unknown, blame
from engine.notation.vocabulary import LETTER, NUMBERS, SUITS, Term, Vocabulary

_RANKS = (Term.ACE, *NUMBERS[1:], Term.JACK, Term.QUEEN, Term.KING)
_ORDINALS = (Term.FIRST, Term.SECOND, Term.THIRD, Term.FOURTH, Term.FIFTH, Term.SIXTH, Term.SEVENTH)
_SIGNS = {
    Term.FILLER: None,
    Term.THEN: Sign.BREAK,
    Term.ON: Sign.ON,
    Term.TO: Sign.TO,
    Term.FROM: Sign.FROM,
}

# With the Cyrillic letters that look the same. Their T is not among them: it is a Russian Ace.
_RANK_LETTERS = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13} | {"а": 1, "ј": 11, "к": 13}
_SUIT_SIGNS = {
    sign: suit for suit, signs in enumerate(("cс♣", "d♦", "hн♥", "sѕ♠")) for sign in signs
}

_END = rf"(?!{LETTER})"
_INDEX = rf"(?:10|[2-9]|[{''.join(_RANK_LETTERS)}])"
_SUIT_LETTER = "[cdhsснѕ]"
_SYMBOL = "[♣♦♥♠]"
_ARROW = "[-=‐‒–—−>→⟶➡➔➜⇒⮕]+"
_QUOTE = "[`'\"“”„‚«»‹›]"

_Found = Sequence[Word] | None
"""The words that a match stands for; None if, on a closer look, it is no match."""
_Meaning = Callable[[re.Match[str]], _Found]
_Rule = tuple[str, _Meaning]
_Compiled = tuple[re.Pattern[str], _Meaning]


def read_words(text: str, vocabulary: Vocabulary, *, own_initials: bool = False) -> list[Word]:
    # A very long number is cut to one that is still past every limit, and quick to refuse.
    marked = re.sub("([0-9]{20})[0-9]+", r"\g<1>999999", marked_text(text))
    try:
        return _scanner(vocabulary).words(marked, own_initials)
    except (UnreadableText, AmbiguousMove) as refusal:
        reason = message_of(refusal)
        assert reason is not None
        raise type(refusal)(reason.code(text=as_typed(str(reason.fields["text"]), text))) from None


def first_own_initials(text: str, vocabulary: Vocabulary) -> str | None:
    """The first part of `text`, as typed, that may be a card in the language's own initials."""
    found = _scanner(vocabulary).find_own_initials(marked_text(text))
    return found and as_typed(found, text)


def _compiled(rules: Iterable[_Rule]) -> list[_Compiled]:
    return [(re.compile(pattern), meaning) for pattern, meaning in rules]


def _first_to_fit(rules: Sequence[_Compiled], text: str, at: int) -> tuple[_Found, int]:
    """The words that the first rule to fit finds `at` a place, and where they end."""
    for pattern, meaning in rules:
        if (match := pattern.match(text, at)) and (found := meaning(match)) is not None:
            return found, match.end()
    return None, at


@lru_cache(maxsize=32)
def _scanner(vocabulary: Vocabulary) -> _Scanner:
    return _Scanner(vocabulary)


class _Scanner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._initials = vocabulary, vocabulary.suit_initials()
        self._words, self._endings = words, endings = vocabulary.words, vocabulary.endings
        self._terms = {term: re.compile(words(term)) for term in Term}
        self._rank = rf"(?:10|[2-9]|{words(*_RANKS)}|{_INDEX})"
        self._suit_word = words(*SUITS, letters=False)
        self._colour = words(Term.RED, Term.BLACK)
        self._number = rf"(?:[0-9]+(?![0-9])|{words(*NUMBERS)})"

        # Turkish `3'e` is "to 3", but `3e` is column 3 to an empty one, as in English.
        inflection = rf"(?!(?<=[0-9])e{_END})'?{endings(Term.ENDING)}{{0,3}}"
        to, off = Term.TO_AFTER, Term.FROM_AFTER
        self._name_end = rf"(?={_END}|{inflection}{endings(to, off)}?{_END})"
        self._after_name = re.compile(
            rf"(?:{inflection}(?:(?P<to>{endings(to)})|(?P<off>{endings(off)}))?(?<!'){_END})?"
            rf"(?: (?:(?P<to_word>{words(to)})|(?P<off_word>{words(off)})){_END})?"
        )
        self._lone_rank = re.compile(
            rf" ?(?!{words(Term.TO, Term.ON)}{_END}|d{_END}){self._rank}(?![0-9]){self._name_end}"
            rf"(?! ?(?:{words(Term.OF)} )?(?:{self._suit_word}|{self._colour}|{_SYMBOL}))"
        )
        rules = (
            *self._label_rules(),
            *self._card_rules(),
            *self._draw_rules(),
            *self._pile_rules(),
            *self._last_rules(),
        )
        self._rules = _compiled(rules)
        self._initial_rules = _compiled(self._own_initial_rules())

    def words(self, text: str, own_initials: bool) -> list[Word]:
        words, stop = self._scan(text, [*(self._initial_rules * own_initials), *self._rules])
        if stop < len(text):
            raise UnreadableText(blame(text, stop, self._vocabulary, self._can_read))
        return words

    def find_own_initials(self, text: str) -> str | None:
        found = (pattern.search(text) for pattern, _ in self._initial_rules)
        return next((match[0] for match in found if match), None)

    def _can_read(self, word: str) -> bool:
        return self._scan(word, self._rules)[1] == len(word)

    def _scan(self, text: str, rules: Sequence[_Compiled]) -> tuple[list[Word], int]:
        """The words as far as any rule fits, and how far that is."""
        words: list[Word] = []
        at = 0
        while at < len(text):
            if text[at] == " ":
                at += 1
                continue
            found, at = _first_to_fit(rules, text, at)
            if found is None:
                break
            if found and isinstance(found[-1], Target):
                after = self._after_name.match(text, at)
                assert after is not None
                at = after.end()
                if after["to"] or after["to_word"]:
                    found = [*found[:-1], Sign.TO_AFTER, found[-1]]
                elif after["off"] or after["off_word"]:
                    found = [*found[:-1], Sign.FROM, found[-1]]
            words += found
        return words, at

    # What a button's label has beside its moves.

    def _label_rules(self) -> Iterator[_Rule]:
        yield rf"{self._words(Term.STOCK)} ?:", lambda match: [Sign.STOCK]
        # `(-100)`, `(1 pass)`, but not `(3)` or `(on 8s)`.
        card = rf"{_SYMBOL}|\b(?:{_INDEX}{_SUIT_LETTER}|{self._suit_word})\b"
        cost = rf"(?=[^()]*?(?:[-−+][^()0-9]{{0,4}}[0-9]|{LETTER}{{3}}))(?![^()]*?(?:{card}))"
        yield rf"\({cost}[^()]*\)(?=(?:[\s.*]|{_QUOTE})*$)", lambda match: [Sign.COST]

    # Cards.

    def _card_rules(self) -> Iterator[_Rule]:
        words, rank, end = self._words, self._rank, self._name_end
        join = rf"(?P<join> ?{_ARROW} ?| {words(Term.TO, Term.ON)} )"
        index = "(?:10|[2-9]|[ajqk])"
        # `h7 s8`. As a pair, because `d7` and `c7` by themselves are draws and a column.
        yield rf"(?P<a>[cdhs]{index})(?:{join}| ?)(?P<b>[cdhs]{index})(?!\w)", self._card_pair
        # `seven of hearts`, `7 ♥`
        suit = rf"(?P<suit>{self._suit_word}{end}|{_SYMBOL})"
        yield rf"(?P<rank>{rank}|1)(?P<gap> ?)(?P<of>{words(Term.OF)} )?{suit}", self._rank_first
        # `♥7`, `Herz-Dame`
        suit = rf"(?P<suit>{self._suit_word}|{_SYMBOL}){self._endings(Term.ENDING)}?"
        yield rf"{suit}[ -]?(?P<rank>{rank}|(?<! )1)(?![0-9]){end}", self._card
        # `red seven`, `siete rojo`
        yield rf"(?P<colour>{self._colour}) (?P<rank>{rank})(?![0-9]){end}", self._coloured
        yield rf"(?P<rank>{rank}) (?P<colour>{self._colour}){_END}", self._colour_last
        # `7h`, and so in `jcqd` and `asf`. After a digit, `th` is an ordinal's ending.
        then = rf"(?={_END}|f{_END}|[atjqk][cdhs])"
        yield rf"(?!(?<=[0-9])th)(?P<rank>{_INDEX})(?P<suit>{_SUIT_LETTER}){then}", self._card
        yield rf"(?P<rank>{_INDEX}) (?P<suit>[chs])(?!\w)", self._card
        # `7ч`, in the language's own letters.
        own_index = rf"{_INDEX}|{words(*_RANKS, letters=True)}"
        yield rf"(?P<rank>{own_index})(?P<suit>{words(*SUITS, letters=True)}){_END}", self._card

    def _own_initial_rules(self) -> Iterator[_Rule]:
        if not self._initials:
            return
        rank = rf"(?P<rank>{_INDEX}|{self._words(*_RANKS, letters=True)})"
        suit = f"(?P<suit>[{re.escape(''.join(self._initials))}])"
        # Not a word such as Portuguese `de`, nor `d4` or `c4`, whose reply says how they were read.
        start = rf"(?<!{LETTER})(?!(?={LETTER}{{2}}){self._words(*Term)}{_END}|[cd][0-9])"
        end = rf"(?!{LETTER}| ?(?:{self._words(Term.OF)} )?(?:{_SYMBOL}|{self._suit_word}))"
        yield rf"{start}{rank} ?{suit}(?!{LETTER}|{_SYMBOL})", self._initialled
        yield rf"{start}{suit}[ -]?{rank}(?![0-9]){end}", self._initialled
        if self._is("d", Term.QUEEN):
            target = rf"(?:[1-7]|{self._words(Term.KING)})"
            yield rf"\bd(?= {target}(?!{LETTER}{{2}}))", lambda match: [Rank(_RANK_LETTERS["q"])]

    def _initialled(self, match: re.Match[str]) -> _Found:
        rank, suits = self._rank_of(match["rank"]), self._initials[match["suit"]]
        return [Card.of(rank, *suits) if len(suits) == 1 else Rank(rank, suits)]

    def _card(self, match: re.Match[str]) -> _Found:
        return [Card.of(self._rank_of(match["rank"]), self._suit_of(match["suit"]))]

    def _card_pair(self, match: re.Match[str]) -> _Found:
        texts = match["a"], match["b"]
        card, target = (Card.of(self._rank_of(text[1:]), _SUIT_SIGNS[text[0]]) for text in texts)
        if all(re.fullmatch("d[0-9]+|c[1-7]", text) for text in texts):
            if not card.builds_on(target):
                return None
            if card.suit is Suit.DIAMONDS and not match["join"]:
                raise AmbiguousMove(Unknown.TWO_WAYS(text=match[0]))
        elif any(self._is(text, *_SIGNS) for text in texts):
            return None
        return [card, Sign.TO, target]

    def _rank_first(self, match: re.Match[str]) -> _Found:
        """A suit between two ranks may belong to the second: `3 ♥7`, `3 Herz 7`, `on kupa 7`."""
        rank, suit = match["rank"], match["suit"]
        following = self._lone_rank.match(match.string, match.end())
        if following and match["gap"] and not match["of"]:
            is_symbol = suit in _SUIT_SIGNS
            if is_symbol and not following[0].startswith(" "):
                return None
            is_english = is_symbol or suit.removesuffix("s") + "s" in SUIT_NAMES
            if self._is(rank, Term.TO, Term.ON) and not (rank == "a" and is_english):
                return None
            if rank == "d" or (re.fullmatch("[1-7]", rank) and not is_english):
                raise AmbiguousMove(Unknown.TWO_WAYS(text=match[0] + following[0]))
        return self._card(match)

    def _coloured(self, match: re.Match[str]) -> _Found:
        red = self._is(match["colour"], Term.RED)
        return [Rank(self._rank_of(match["rank"]), frozenset(s for s in Suit if s.red == red))]

    def _colour_last(self, match: re.Match[str]) -> _Found:
        """In `3 red 8`, the colour is the second rank's."""
        return None if self._lone_rank.match(match.string, match.end()) else self._coloured(match)

    # Draws.

    def _draw_rules(self) -> Iterator[_Rule]:
        words, number = self._words, self._number
        times, filler = "[x×*х]", rf"(?:{words(Term.FILLER)} )"
        unit = rf"(?:{words(Term.TIMES, Term.CARDS)}|{times}){_END}"
        # In `d 3 5` and `d 3 e` the 3 is a column. Only at a move's end is it a count.
        next_move = rf"[,;\n]|(?!e{_END}){words(Term.THEN)}{_END}"
        move_end = rf"(?=(?:[ .!]|{_QUOTE}|{words(Term.FILLER)})*(?:$|{next_move}))"
        yield rf"(?:d|draw)(?: ?{times} ?)?(?P<count>[0-9]+)(?!\w)", self._counted_draws
        yield rf"(?P<count>{number}) draws{_END}", self._counted_draws
        yield r"dd+(?!\w)", lambda match: [Draws(len(match[0]))]
        yield rf"draw twice{_END}", lambda match: [Draws(2)]
        yield (
            rf"(?:(?:(?P<before>{number})[ -]?)?(?P<unit_before>{unit}) ?)?"
            rf"(?P<verb>{words(Term.DRAW)}|d)(?!\w|'{LETTER})"
            rf"(?: (?:{times} ?)?(?P<after>{number})(?:[ -]?(?P<unit_after>{unit})|{move_end})"
            rf"| (?:a |{filler})?{words(Term.CARDS)}{_END})?"
            rf"(?: {words(Term.FROM)} {filler}?{words(Term.STOCK)}{_END})?",
            self._worded_draws,
        )
        yield rf"{words(Term.RECYCLE)}{_END}", lambda match: [Draws(recycle=True)]

    def _counted_draws(self, match: re.Match[str]) -> _Found:
        count = self._number_of(match["count"])
        is_card = match[0] == f"d{count}" and 2 <= count <= 10
        return [Draws(count, lookalike=Card.of(count, Suit.DIAMONDS) if is_card else None)]

    def _worded_draws(self, match: re.Match[str]) -> _Found:
        if match["before"] and match["after"]:
            return None
        count = self._number_of(match["before"] or match["after"] or "1")
        unit = match["unit_before"] if match["before"] else match["unit_after"]
        of_cards = count > 1 and self._is(unit or "", Term.CARDS)
        alone = match["verb"] not in ("d", "draw")
        return [Draws(count, of_cards, alone=alone, turns_cards=self._is(unit or "", Term.TIMES))]

    # Piles.

    def _pile_rules(self) -> Iterator[_Rule]:
        words, number, end = self._words, self._number, self._name_end
        column, ending = words(Term.COLUMN), self._endings(Term.ORDINAL)
        digits = "(?P<n>[0-9]+)"
        # `4th column`, `4. Spalte`, `4-й столбец`; `4th`, but not French `4e`, which English reads.
        yield (
            rf"{digits}(?:\.|[.']?{ending}|[- ](?![a-z]{_END}){ending}) ?{column}{end}",
            self._column,
        )
        yield rf"{digits}(?:[.']?(?![def]{_END})|-(?![a-z])){ending}{end}", self._lone_ordinal
        yield rf"(?P<n>[1-7]) {column}{end}(?! ?#?{number})", self._column
        yield rf"{column}\.? ?#?(?P<n>{number}){end}(?!{_SYMBOL})", self._column
        yield rf"(?P<n>{words(*_ORDINALS)}) {column}{end}", self._column
        yield rf"(?P<n>{words(*_ORDINALS)}){end}", self._lone_ordinal
        yield r"[tcс](?P<n>[1-7])(?!\w)", self._lettered_column
        # `13` is column 1 to column 3, but `13s` may be the King of spades, and `135` is nothing.
        pairs = rf"(?=(?:[1-7][1-7])*(?!\w|{_SYMBOL}))"
        yield rf"[1-7][1-7]{pairs}", self._two_columns
        card = rf"(?:10|[2-9])(?:{_SUIT_LETTER}|{_SYMBOL})"
        yield rf"(?<![0-9])(?!1[23])[1-7](?:(?![0-9]|a{_END})|(?={card}))", self._bare_column
        yield rf"{words(Term.HOME)}{end}|f(?!\w)", lambda match: [Place(HOME)]
        yield rf"{words(Term.WASTE)}{end}|w(?=f?{_END})", lambda match: [Place(WASTE)]
        yield rf"{words(Term.EMPTY)}(?: {column}(?! ?{number}))?{end}", lambda match: [Empty()]

    def _column(self, match: re.Match[str]) -> _Found:
        return [Place(self._pile_of(match))]

    def _lone_ordinal(self, match: re.Match[str]) -> _Found:
        pile = self._pile_of(match)
        return [Place(pile, needs_join=pile == 0 or not match["n"].isdigit())]

    def _pile_of(self, match: re.Match[str]) -> int:
        text = match["n"]
        pile = self._index_of(text, _ORDINALS)
        if pile is None:
            pile = self._number_of(text) - 1
        if pile not in COLUMNS:
            raise UnreadableText(Unknown.COLUMN(text=match[0]))
        return pile

    def _lettered_column(self, match: re.Match[str]) -> _Found:
        number = int(match["n"])
        is_card = match[0][0] != "t" and number > 1
        return [Place(number - 1, lookalike=Card.of(number, Suit.CLUBS) if is_card else None)]

    def _bare_column(self, match: re.Match[str]) -> _Found:
        return [Place(int(match[0]) - 1, bare=True)]

    def _two_columns(self, match: re.Match[str]) -> _Found:
        source, target = (Place(int(digit) - 1) for digit in match[0])
        return [Sign.FROM, source, Sign.TO, target]

    # Signs, and the single letters that mean something else if any other rule fits.

    def _last_rules(self) -> Iterator[_Rule]:
        words = self._words
        yield r"[,;\n!]", lambda match: [Sign.BREAK]
        yield r"(?<!\.)\.(?=\s|$)", lambda match: [Sign.FULL_STOP]
        yield _ARROW, lambda match: [Sign.TO]
        yield rf"\.|\*\*|{_QUOTE}|{words(Term.COLUMN)}{_END}", lambda match: []
        # Portuguese `o` is an article, but not in `7o`, the 7 of "ouros".
        touches_digit = rf"(?<=[0-9]){words(Term.FILLER)}{_END}"
        yield rf"(?!{touches_digit})(?:{words(*_SIGNS)}|[ae]){_END}", self._sign
        # `the card 7h`, but not `3 cards`.
        suit = rf"(?:{self._suit_word}|{_SYMBOL})"
        card = rf"{suit}|{self._rank}(?:{_SUIT_LETTER}| ?(?:{words(Term.OF)} )?{suit})"
        yield rf"(?<![0-9] )(?<![0-9]){words(Term.CARDS)} (?={card})", lambda match: []
        yield r"(?P<suit>[hs]|c|d(?![0-9]))(?P<rank>10|[2-9]|[ajqk])(?!\w)", self._card
        # Not in `7k` or `8e`, which are more likely cards in some language's initials.
        rank = rf"(?<![0-9])(?:(?:10|[89])(?![0-9]|e{_END})|(?:{words(*_RANKS)}|t){self._name_end})"
        yield rank, lambda match: [Rank(self._rank_of(match[0]), bare=len(match[0]) <= 2)]

    def _sign(self, match: re.Match[str]) -> _Found:
        text = match[0]
        if text == "a":
            return [Sign.A_OR_TO if self._is(text, Term.TO, Term.ON) else Sign.A]
        if text == "e":
            return [Sign.E_OR_BREAK if self._is(text, Term.THEN) else Empty()]
        sign = next(sign for term, sign in _SIGNS.items() if self._is(text, term))
        return [sign] if sign else []

    # What a word means.

    def _is(self, text: str, *terms: Term) -> bool:
        return self._index_of(text, terms) is not None

    def _index_of(self, text: str, terms: Sequence[Term]) -> int | None:
        return next((n for n, term in enumerate(terms) if self._terms[term].fullmatch(text)), None)

    def _number_of(self, text: str) -> int:
        if text.isdigit():
            return int(text.lstrip("0")[:6] or 0)  # Any six digits are past every limit.
        return (self._index_of(text, NUMBERS) or 0) + 1

    def _rank_of(self, text: str) -> int:
        if text.isdigit():
            return int(text)
        return _RANK_LETTERS.get(text) or (self._index_of(text, _RANKS) or 0) + ACE

    def _suit_of(self, text: str) -> int:
        return _SUIT_SIGNS[text] if text in _SUIT_SIGNS else self._index_of(text, SUITS) or 0
