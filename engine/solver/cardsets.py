"""Sets of cards as 52-bit words.

Each rank has four bits, Aces lowest. *Twins*, the two cards of one rank and colour, are
neighbours, and the two colours change places from each rank to the next:

    bit    0  1  2  3   4  5  6  7   8  9 10 11
    card  AC AS AD AH  2D 2H 2C 2S  3C 3S 3D 3H

So the twins that a card can sit on, its *parents*, are always the pair four bits above its own.
"""

from collections.abc import Iterable

import numpy as np

from engine.cards import DECK, Card, Suit
from engine.solver.native import inlined, lowest

ALL = (1 << 52) - 1
ACES = 0xF
KINGS = 0xF << 48
_FIRST_TWINS = ALL // 3
_LOWER_PAIRS = ALL // 5
MOST_PENDING = 64
"""Room for a stack of choices between twins, of which there is one for each pair at most."""


def _bit_of(card: Card) -> int:
    step = card.rank - 1
    return 4 * step + 2 * ((card.red + step) % 2) + (card.suit in (Suit.HEARTS, Suit.SPADES))


CARDS = tuple(sorted(DECK, key=_bit_of))
"""The card at each bit."""
BITS = {card: bit for bit, card in enumerate(CARDS)}


def set_of(cards: Iterable[Card]) -> int:
    return sum(1 << BITS[card] for card in cards)


_SUITS = np.array([set_of(c for c in DECK if c.suit == card.suit) for card in CARDS], np.int64)


@inlined
def suit_from(card: int) -> int:
    """A card and the higher cards of its suit."""
    return int(_SUITS[card]) >> card << card


@inlined
def suit_below(card: int) -> int:
    return int(_SUITS[card]) & (1 << card) - 1


@inlined
def unbroken(cards: int) -> int:
    """The cards whose suit is in the set all the way from its Ace up to them."""
    result = 0
    for ace in range(4):
        missing = _SUITS[ace] & ~cards
        result |= _SUITS[ace] & (missing & -missing) - 1
    return result


@inlined
def twins(cards: int) -> int:
    return (cards & _FIRST_TWINS) << 1 | (cards >> 1) & _FIRST_TWINS


@inlined
def other_colour(cards: int) -> int:
    return (cards & _LOWER_PAIRS) << 2 | (cards >> 2) & _LOWER_PAIRS


@inlined
def pair_counts(cards: int) -> int:
    """How many of each pair of twins are in the set, as a number in that pair's two bits."""
    return cards - ((cards >> 1) & _FIRST_TWINS)


@inlined
def whole_pairs(cards: int) -> int:
    """Both twins of every pair that has a bit set."""
    return cards | twins(cards)


@inlined
def short_of_seats(sitters: int, seats: int) -> int:
    """Both twins of each pair that has fewer cards in `seats` than children in `sitters`."""
    wanted = (sitters & ~KINGS) << 4
    lacks_one = whole_pairs(wanted) & ~whole_pairs(seats)
    return lacks_one | wanted & twins(wanted) & ~(seats & twins(seats))


@inlined
def seat_choices(sitters: int, seats: int, supply: int) -> int:
    """The cards of `supply`, any one of which eases the lowest shortage of seats."""
    pair = 3 << lowest(short_of_seats(sitters, seats))
    choices = pair & supply
    # When both twins are needed, their order does not matter.
    both_needed = sitters << 4 & pair == pair and not seats & pair
    return choices & -choices if both_needed else choices


@inlined
def next_home(home: int) -> int:
    """The card that each foundation takes next."""
    return (other_colour(home) << 4 | ACES) & ~home & ALL


@inlined
def home_tops(home: int) -> int:
    return home & ~(other_colour(home) >> 4)


@inlined
def safe_cards(home: int) -> int:
    """Cards at most 2 above both foundations of the other colour and 3 above their twin's.

    No column needs such a card. Whatever could sit on it can go home instead, and so can
    whatever could sit on that; the rank below those is home already.
    """
    # Two ranks up, the colours are back in place; three ranks up, they have changed places.
    others = other_colour(home & twins(home)) << 8 | 0xFF
    own = other_colour(twins(home)) << 12 | 0xFFF
    return others & own
