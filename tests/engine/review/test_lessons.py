import pytest

from engine import Rules
from engine.cards import Card
from engine.formats.position_text import parse_position
from engine.moves import parse_line
from engine.review.lessons import Idea, lesson_for

FULL = "4: ?? / QC | 5: ?? / QS | 6: ?? / JC | 7: ?? / JS"
"""Columns that take part in nothing."""
CASES = [
    (
        "1: 9S | 2: ?? / 8D | 3: ?? ?? / 8H", 1, "8D-1", "8H-1", Idea.KEEP_A_PLACE,
        "8♥ needed the place on 9♠, and 8♦ took it.",
    ),
    (
        "1: 9S | 2: ?? / 8H | 3: 5C | waste: 8D", 1, "8D-1", "D", Idea.KEEP_A_PLACE,
        "8♦ took the place on 9♠, which 8♥ may need.",
    ),
    (
        "1: 9S | 2: 5S | 3: 5C | waste: 8D", 1, "8D-1", "D", Idea.KEEP_A_PLACE,
        "8♦ took the place on 9♠, which a card that you had not seen may need.",
    ),
    (
        "1: 3S | 2: 5S | 3: 5C | waste: 2D | home: AD", 1, "2D-1", "2D-F", Idea.KEEP_A_PLACE,
        "2♦ could go home, and leave the place on 3♠ open.",
    ),
    (
        "1: ?? / 3S | 2: 5S | 3: 5C | waste: 2D | home: 2S", 1, "2D-1", "3S-F", Idea.KEEP_A_PLACE,
        "3♠ was ready to go home, and 2♦ covered it.",
    ),
    (
        "2: ?? / KD | 3: 5C | waste: KS", 1, "KS-1", "KD-1", Idea.KING,
        "K♦ needed the empty column, and K♠ took it.",
    ),
    (
        "2: 5S | 3: 5C | waste: KS", 1, "KS-1", "D", Idea.KING,
        "K♠ took the last empty column, which another King may need more.",
    ),
    (
        "1: 9S | 2: 8D | 3: 5C", 1, "8D-1", "D", Idea.KING,
        "Moving 8♦ emptied a column, but no King was ready to fill it.",
    ),
    (
        "1: 9S | 2: 8D | 3: ?? / KD", 1, "D", "8D-1 KD-2", Idea.KING,
        "A column could be emptied for K♦.",
    ),
    (
        "1: 6H 5S | 2: ?? / 4D | 3: 9C | home: 4S", 1, "5S-F", "4D-1", Idea.NO_RUSH_HOME,
        "4♦ needed 5♠ to build on, and 5♠ went home.",
    ),
    (
        "1: 5H | 2: ?? / 3D | 3: 5S | home: 4S", 1, "5S-F", "4S-1 3D-1", Idea.NO_RUSH_HOME,
        "4♠ was needed back in a column, and 5♠ went home on top of it.",
    ),
    (
        "1: ?? / 5S | 2: 9S | 3: 9C | home: 4S", 1, "5S-F", "D", Idea.NO_RUSH_HOME,
        "In a column, 5♠ could still hold a card. At home it holds none.",
    ),
    (
        "1: 9S | 2: ?? ?? / 8H | 3: 5C | waste: 4D", 1, "4D-3", "8H-1", Idea.TURN_UP,
        "That turned up nothing, while 8♥ could be moved off 2 hidden cards.",
    ),
    (
        "1: ?? / AS | 2: ?? ?? / 8H | 3: 9C", 1, "AS-F", "8H-3", Idea.TURN_UP,
        "8♥ was holding down 2 hidden cards, and A♠ only 1.",
    ),
    (
        "1: ?? / AS | 2: ?? / AH | 3: 9C", 1, "AS-F", "AH-F", Idea.TURN_UP,
        "Turning up the card under A♥ first tells you more before you decide about A♠.",
    ),
    (
        "1: 9S | 2: 5S | 3: 5C | waste: 2C 8D", 3, "D", "8D-1", Idea.COUNT_THE_STOCK,
        "Drawing on passed 8♦ by, and drawing alone cannot bring it back.",
    ),
    (
        "1: 9S | 2: 5S | 3: 5C | waste: 8D | stock: 2C 3C", 1, "D", "8D-1", Idea.COUNT_THE_STOCK,
        "Drawing on passed 8♦ by, and coming back to it takes 3 moves.",
    ),
    (
        "1: 9S | 2: 5S | 3: 5C | waste: 2C 3C 6C 7C 8C AD", 3, "AD-F", "D", Idea.COUNT_THE_STOCK,
        "Taking A♦ changed which cards the next pass brings to the top.",
    ),
    (
        "1: 9S | 2: 5S | 3: 5C | waste: 2C 8D | stock: 3C 6C AD 7C", 3, "D AD-F", "8D-1",
        Idea.COUNT_THE_STOCK, "After A♦ was played, drawing could no longer reach 8♦.",
    ),
    (
        "1: 9S | 2: 5S | 3: 5C | waste: 2C 3C 8D | stock: 6C 7C 8C 9C", 3, "D D D D", "8D-1 D",
        Idea.COUNT_THE_STOCK, "Taking 8♦ from the stock lets drawing reach 6♣.",
    ),
]  # fmt: skip


def cards(pile):
    return tuple(None if code == "??" else Card.parse(code) for code in pile.split())


@pytest.mark.parametrize(("piles", "draw", "played", "better", "idea", "sentence"), CASES)
def test_a_lesson_tells_what_the_better_play_had(piles, draw, played, better, idea, sentence):
    stock = "" if "stock" in piles else " | stock: ?? ?? ?? ?? ?? ??"
    knowledge = parse_position(f"{piles} | {FULL}{stock}", Rules(draw), cards)
    lesson = lesson_for(knowledge, parse_line(played), parse_line(better))
    assert (lesson.idea, str(lesson.why)) == (idea, sentence)
