import math
from itertools import combinations

import pytest

from engine import Suit
from engine.knowledge import Knowledge
from renderer.canvas.palette import CLEAR, ENTRIES, Ink, colours
from renderer.looks import Theme
from tests.renderer.scenes import LOOKS, TALLEST, board_png

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8728))


def times(matrix, vector):
    return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]


def xyz(colour, eye="typical"):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return times(TO_XYZ, times(EYES[eye], linear))


def lab(colour, eye):
    x, y, z = (c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116 for c in xyz(colour, eye))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(a, b):
    dark, light = sorted(xyz(colour)[1] + 0.05 for colour in (a, b))
    return light / dark


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", Theme)
def test_four_colour_suits_are_told_apart_with_red_green_colour_blindness(theme, eye):
    inks = colours(theme, four_colour=True)
    for a, b in combinations(Suit, 2):
        # About 2 is the least difference that can be seen.
        assert math.dist(lab(inks[Ink.of(a)], eye), lab(inks[Ink.of(b)], eye)) >= 25, (a, b)


@pytest.mark.parametrize("eye", ["protan", "deutan"])
def test_the_simulation_confuses_red_with_green(eye):
    red, green = (190, 60, 40), (90, 115, 30)
    assert math.dist(lab(red, eye), lab(green, eye)) < 20
    assert math.dist(lab(red, "typical"), lab(green, "typical")) > 60


@pytest.mark.parametrize("four_colour", [False, True])
@pytest.mark.parametrize("theme", Theme)
def test_indices_and_labels_stand_out_from_what_is_behind_them(theme, four_colour):
    inks = colours(theme, four_colour)
    least = 4.5 if theme is Theme.CONTRAST else 3
    for suit in Suit:
        assert contrast(inks[Ink.of(suit)], inks[Ink.PAPER]) >= least, suit
    for ink in (Ink.CLUBS, Ink.DIM_DIAMONDS, Ink.HEARTS, Ink.SPADES):
        assert contrast(inks[ink], inks[Ink.DIM]) >= 3, ink
    assert contrast(inks[Ink.CHALK], inks[Ink.FELT]) >= 4.5


def test_stored_theme_names_never_change():
    assert {"classic", "midnight", "wine", "contrast"} <= {theme.value for theme in Theme}
    assert len({theme.label for theme in Theme}) == len(Theme)


def test_every_look_is_a_different_picture():
    assert len({board_png(Knowledge.of(TALLEST), look) for look in LOOKS}) == len(LOOKS)


def test_the_palette_leaves_room_for_a_clear_pixel():
    assert len(ENTRIES) <= CLEAR
