"""One palette layout for every look.

A pixel holds an `Ink`, which names a purpose and not a colour, or a blend of two inks that
smooths an edge between them. So sprites are drawn once for all looks, and a look costs only
the few hundred bytes that give the inks their colours.
"""

from enum import IntEnum, auto
from functools import cache
from itertools import product

from engine.cards import Suit
from renderer.looks import Look, Theme

Colour = tuple[int, ...]


class Ink(IntEnum):
    FELT = 0
    TRAY = auto()
    """The band behind the top row."""
    SHADE = auto()
    """Shadows and empty places."""
    FAINT = auto()
    CHALK = auto()
    PAPER = auto()
    EDGE = auto()
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()
    BACK = auto()
    WEAVE = auto()
    LINE = auto()
    GOLD = auto()
    SKIN = auto()
    HAIR = auto()
    PANEL = auto()
    SLATE = auto()
    DIM = auto()
    """The paper of a seen stock card that drawing cannot reach."""
    DIM_DIAMONDS = auto()
    """Darker than orange diamonds, which would not stand out from `DIM`."""
    SELECTED = auto()
    HINT = auto()
    MISTAKE = auto()
    LAST_WASH = auto()
    SELECTED_WASH = auto()
    HINT_WASH = auto()
    MISTAKE_WASH = auto()

    @staticmethod
    def of(suit: Suit) -> "Ink":
        return Ink[suit.name]


CLEAR = 255
"""An index that no picture uses, left for a GIF's unchanged pixels."""
STEPS = 2
"""An edge covers a pixel in halves. Finer steps are not seen on a phone, and add a tenth to the
bytes."""

_SUITS = (Ink.CLUBS, Ink.DIAMONDS, Ink.HEARTS, Ink.SPADES)
_TABLE = (Ink.FELT, Ink.TRAY, Ink.SHADE)
_SIGNALS = (Ink.SELECTED, Ink.HINT, Ink.MISTAKE)
_COSTUME = (Ink.PAPER, Ink.GOLD, Ink.SKIN, Ink.HAIR, Ink.PANEL, *_SUITS)
# The inks that meet along edges. Any other two meet without smoothing.
_NEIGHBOURS = (
    *product(_TABLE, (Ink.FAINT, Ink.CHALK, Ink.EDGE, Ink.GOLD, Ink.LINE, *_SIGNALS)),
    *product((Ink.FELT,), (Ink.PAPER, Ink.SLATE)),
    *product((Ink.PANEL,), _SUITS),
    *product((Ink.SLATE,), (Ink.TRAY, Ink.PAPER)),
    *product((Ink.SHADE,), (Ink.FELT, Ink.TRAY)),
    *product((Ink.PAPER,), (Ink.EDGE, Ink.BACK, Ink.GOLD, Ink.PANEL, *_SUITS, *_SIGNALS)),
    *product((Ink.LINE,), (*_COSTUME, *_SIGNALS, Ink.BACK)),
    *product((Ink.GOLD,), (*_SUITS, Ink.PANEL, Ink.BACK)),
    *product((Ink.DIM,), (Ink.CLUBS, Ink.DIM_DIAMONDS, Ink.HEARTS, Ink.SPADES)),
    *product((Ink.TRAY,), (Ink.PAPER, Ink.DIM)),
    (Ink.BACK, Ink.WEAVE),
    (Ink.SKIN, Ink.HEARTS),
    (Ink.HINT, Ink.HINT_WASH),
    (Ink.SELECTED, Ink.SELECTED_WASH),
    (Ink.MISTAKE, Ink.MISTAKE_WASH),
    (Ink.LINE, Ink.HINT_WASH),
)
ENTRIES: tuple[tuple[Ink, Ink, int], ...] = (
    *((ink, ink, 0) for ink in Ink),
    *((under, over, step) for under, over in _NEIGHBOURS for step in range(1, STEPS)),
)
"""By palette index: an ink, a second one, and how many steps of the second cover the first."""
_INDEX = {entry: index for index, entry in enumerate(ENTRIES)}

_COMMON = {
    Ink.PAPER: "fffefa",
    Ink.EDGE: "55595c",
    Ink.CLUBS: "17181d",
    Ink.DIAMONDS: "d0142c",
    Ink.HEARTS: "d0142c",
    Ink.SPADES: "17181d",
    Ink.LINE: "221c22",
    Ink.GOLD: "efbc4a",
    Ink.SKIN: "fbd9b9",
    Ink.HAIR: "9a5a2c",
    Ink.PANEL: "f6e9c8",
    Ink.SLATE: "5d6570",
    Ink.DIM: "bfc4c4",
    Ink.SELECTED: "2cc8ff",
    Ink.HINT: "ffcf1f",
    Ink.MISTAKE: "ff5147",
    Ink.LAST_WASH: "fff6d8",
    Ink.SELECTED_WASH: "d3f2ff",
    Ink.HINT_WASH: "fff0a6",
    Ink.MISTAKE_WASH: "ffdeda",
}
_THEMED = (Ink.FELT, Ink.TRAY, Ink.SHADE, Ink.FAINT, Ink.CHALK, Ink.BACK, Ink.WEAVE)
_THEMES = {
    Theme.CLASSIC: "17694a 11553c 0c4430 4f9a7b e6f4ea 1f4596 5079cc",
    Theme.MIDNIGHT: "1d2b4d 16203c 0f172c 56699a dfe6fa 0f7480 45adb4",
    Theme.WINE: "64203a 50182e 3d1022 a4607a fbe8ec 25304f 566590",
    Theme.CONTRAST: "000000 000000 202020 c8c8c8 ffffff 0038c8 6f97ff",
}
_STARK = {
    Ink.PAPER: "ffffff",
    Ink.EDGE: "000000",
    Ink.LINE: "000000",
    Ink.CLUBS: "000000",
    Ink.SPADES: "000000",
    Ink.DIAMONDS: "c40010",
    Ink.HEARTS: "c40010",
}
# These differ from red and black in lightness or blueness, which red-green blindness spares.
_FOUR_COLOUR = {Ink.CLUBS: "1257d0", Ink.DIAMONDS: "dd7600", Ink.HEARTS: "bc0c34"}
_STARK_FOUR_COLOUR = {Ink.CLUBS: "0040e0", Ink.DIAMONDS: "b35f00", Ink.HEARTS: "c4004e"}


def colours(theme: Theme, four_colour: bool) -> dict[Ink, Colour]:
    codes = _COMMON | dict(zip(_THEMED, _THEMES[theme].split(), strict=True))
    if theme == Theme.CONTRAST:
        codes |= _STARK
    if four_colour:
        codes |= _STARK_FOUR_COLOUR if theme == Theme.CONTRAST else _FOUR_COLOUR
    codes[Ink.DIM_DIAMONDS] = "a34e00" if four_colour else codes[Ink.DIAMONDS]
    return {ink: tuple(bytes.fromhex(code)) for ink, code in codes.items()}


def css_colours(look: Look) -> dict[str, str]:
    """Each ink's colour as `#rrggbb`, under its name in lower case."""
    inks = colours(look.theme, look.four_colour)
    return {ink.name.lower(): f"#{bytes(colour).hex()}" for ink, colour in inks.items()}


@cache
def palette(theme: Theme, four_colour: bool) -> bytes:
    """An RGB triple for each of `ENTRIES`."""
    colour = colours(theme, four_colour)
    return bytes(
        round(low + (high - low) * step / STEPS)
        for under, over, step in ENTRIES
        for low, high in zip(colour[under], colour[over], strict=True)
    )


def blend(under: Ink, over: Ink, step: int) -> int:
    """The index for `under` with `step` of its `STEPS` covered by `over`."""
    nearest = over if 2 * step >= STEPS else under
    return _INDEX.get((under, over, step)) or _INDEX.get((over, under, STEPS - step), nearest)


def main_ink(index: int) -> Ink:
    under, over, step = ENTRIES[index]
    return over if 2 * step > STEPS else under
