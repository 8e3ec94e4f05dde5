import pytest

from engine.moves import parse_line
from engine.play.reasons import reason_for
from tests.engine.coach.games import knowing


def reason(text, moves, sequel="", draw=1, passes=0, needed=True):
    knowledge = knowing(text, draw, passes)
    board, unseen = knowledge.imagined(), frozenset(knowledge.unseen())
    return str(reason_for(board, unseen, parse_line(moves), parse_line(sequel), needed))


COLUMNS = "3: 2C | 4: 2D | 5: JS | 6: 2S | 7: 4C"


@pytest.mark.parametrize(
    ("text", "moves", "sequel", "expected"),
    [
        (
            "1: 7H | 2: 8S",
            "7H-2",
            "",
            "7♥ is holding down 6 hidden cards. No other card showing needs the place on 8♠.",
        ),
        (
            "1: 7H | 2: 8S | waste: 7D",
            "7H-2",
            "",
            "7♥ is holding down 6 hidden cards. But 7♦ could have used the place on 8♠.",
        ),
        (
            "1: 7H | 2: 9D | waste: 8S",
            "8S-2",
            "7H-2",
            "This makes a place for 7♥, which covers 6 hidden cards.",
        ),
        (
            "1: KH | waste: KS",
            "KH-2",
            "",
            "K♥ is holding down 6 hidden cards. But K♠ could have used the empty column.",
        ),
        (
            "1: AH | 2: 9D",
            "AH-F",
            "",
            "No card needs A♥ in a column any more, so this gives up nothing.",
        ),
        (
            "1: 6H | 2: 5S | home: 5H",
            "6H-F",
            "",
            "6♥ is holding down 6 hidden cards. But 5♠ could have been played on 6♥.",
        ),
        (
            "1: 7H | 2: 8S",
            "D",
            "",
            "Looking through the stock first risks nothing, and 7♥ can wait.",
        ),
        (
            "1: 7H | 2: QS",
            "D",
            "",
            "A look at the stock risks nothing, and may show a place for 7♥.",
        ),
    ],
)
def test_a_reason_says_what_a_move_gains_and_gives_up(text, moves, sequel, expected):
    assert reason(f"{text} | {COLUMNS}", moves, sequel) == expected


def test_at_draw_three_it_names_the_card_that_comes_within_reach():
    text = f"1: 7H | 2: 9D | {COLUMNS} | waste: JC 8S AH"
    said = reason(text, "AH-F", "8S-2 7H-2", draw=3)
    assert said == "With A♥ out of the stock, drawing can reach 8♠."


def test_with_one_pass_it_warns_of_the_card_that_a_draw_covers():
    said = reason(f"1: QH | 2: 9D | {COLUMNS} | waste: 8S", "D", passes=1)
    assert said.endswith("But 8♠ may not come round again.")


def test_a_move_that_the_next_reveal_does_not_need_is_said_to_be_able_to_wait():
    text = f"1: 7H | 2: 8S | {COLUMNS} | waste: JC QC 3D"
    said = reason(text, "3D-7", "7H-2", draw=3, needed=False)
    assert said.startswith("Nothing needs 3♦ moved yet, and 7♥ can be freed without it.")
