"""A sensible player who reads only the message, never undoes and takes no hint.

It shares no code with the bot, and reads the first release's messages as well as today's. It
turns up cards first, from the deepest column; plays any card from the stock that has a place; and
empties a column only for a King.
"""

import re
from dataclasses import dataclass, field

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_IN_WORDS = re.compile(r"(\d+|[AJQK])[a-z]* of (clubs|diamonds|hearts|spades)")
_MOVE = re.compile(r"(\w+[♣♦♥♠]) → (home|\w+)")
_MOST_TAPS = 400


def rank(card):
    return RANKS.index(card[:-1]) + 1


def is_red(card):
    return card[-1] in "♦♥"


def cards_in(text):
    return [name + SUITS[suit] for name, suit in _IN_WORDS.findall(text)]


class Table:
    """The position, as the picture's alt text gives it."""

    def __init__(self, alt):
        parts = dict(re.findall(r"(Stock|Waste|Home|Column \d): ([^.]*)\.", alt))
        columns = [parts.get(f"Column {number}", "") for number in range(1, 8)]
        self.up = [cards_in(column) for column in columns]
        self.down = [int(re.match(r"(\d+)(?= face down)|", column)[1] or 0) for column in columns]
        self.waste = cards_in(parts["Waste"])[:1]
        self.home = {card[-1]: rank(card) for card in cards_in(parts.get("Home", ""))}

    def face_down_under(self, card):
        """How many cards lie face down under `card`, if it is the first of its run."""
        return next((n for n, up in zip(self.down, self.up, strict=True) if up[:1] == [card]), None)

    def worth(self, card, target):
        under = self.face_down_under(card)
        if under:
            return 80 + under
        if target == "home":
            heights = (self.home.get(suit, 0) for suit in ("♣♠" if is_red(card) else "♦♥"))
            return 100 if rank(card) <= min(heights) + 2 else 30
        if under == 0:
            heads = [up[0] for down, up in zip(self.down, self.up, strict=True) if down]
            king_waiting = any(rank(each) == 13 for each in heads + self.waste)
            return 65 if king_waiting and all(self.up) and rank(card) != 13 else 0
        for up in self.up:
            if card in up:  # Splitting a run pays only if it frees a card to go home.
                freed = up[up.index(card) - 1]
                return 20 if self.home.get(freed[-1], 0) == rank(freed) - 1 else 0
        return 0 if self.home.get(card[-1]) == rank(card) else 40

    def worth_of_label(self, label):
        """A chain is as good as the first of its moves that is worth making, and saves taps."""
        moves = _MOVE.findall(label)
        worth = next(filter(None, (self.worth(*move) for move in moves)), 0)
        return worth and worth + len(moves) / 10

    def turns_up(self, label):
        return bool(self.face_down_under(_MOVE.findall(label)[-1][0]))


@dataclass
class Sensible:
    taps: int = 0
    screens: int = 0
    empty_screens: int = 0
    """Those that offered nothing but a free draw."""
    _tried: set = field(default_factory=set)

    def choose(self, text, alt, buttons, menu):
        """The label to press or to pick from the menu, or None to give up."""
        if "Stuck" in text or self.taps >= _MOST_TAPS:
            return None
        moves = [label for label in buttons if "→" in label]
        self.screens += 1
        if not moves and "Auto-complete" not in buttons and {"Draw", "Recycle"} & set(buttons):
            self.empty_screens += 1
        if "Auto-complete" in buttons:
            choice = "Auto-complete"
        else:
            # Nothing is tried twice in one position, so the player never goes round for ever.
            place = alt[alt.index("Stock:") :].split(" Last")[0]
            options = self._preferred(Table(alt), buttons, moves, menu)
            choice = next((each for each in options if (place, each) not in self._tried), None)
            self._tried.add((place, choice))
        self.taps += 2 if choice in menu else 1  # A menu is opened, then picked from.
        return choice

    def _preferred(self, table, buttons, moves, menu):
        def worthwhile(labels):
            return sorted(filter(table.worth_of_label, labels), key=table.worth_of_label)[::-1]

        in_stock = [label for label in moves if label.startswith("Stock")]
        showing = [label for label in moves if label not in in_stock]
        free = [label for label in in_stock if "(" not in label or "free recycle" in label]
        yield from worthwhile(showing)
        yield from worthwhile(label for label in menu if not label.startswith("Stock"))
        yield from filter(table.turns_up, free)
        yield from free  # The nearest first, as drawing would bring them.
        yield from (label for label in buttons if label in ("Next playable", "Skip"))
        yield from worthwhile(in_stock)
        yield from (label for label in moves if len(_MOVE.findall(label)) > 1)
        yield from (label for label in buttons if label.startswith("Recycle ("))
        yield from moves
