import re
from itertools import islice

import pytest

from engine.knowledge import Knowledge
from engine.moves import parse_line
from engine.play.goals import Goal
from engine.play.reasons import Cost, Gain, reason_for, reason_for_win
from tests.claims import SENTENCES, Case, FalseClaim, check
from tests.engine.play.advised import reasons
from tests.known import position

COLUMNS = "3: 2C | 4: 2D | 5: JS | 6: 2S | 7: 4C"
LAST_CARDS = "home: KC KD QH JS"


def knowing(text, **rules):
    """Only the named cards have been seen. Unless the game is all but over, `COLUMNS` are added."""
    text = text if LAST_CARDS in text else f"{text} | {COLUMNS}"
    board = position(text, **rules)
    return Knowledge.of(board, sum(1 << card for card in board.stock if card.code in text))


def option(text, moves, sequel="", goal="win", best=False, **rules):
    """The reason that the coach gives for an option, and the case for checking any reason."""
    known = knowing(text, **rules)
    board, unseen = known.imagined(), frozenset(known.unseen())
    lines = parse_line(moves), parse_line(sequel)
    said = reason_for(board, unseen, Goal(goal), *lines, is_best=best)
    return str(said), Case(known, moves.split(), goal, sequel.split())


def row(text, moves, said, **more):
    return pytest.param(text, moves, said, more, id=said[:60])


@pytest.mark.parametrize(
    ("text", "moves", "expected", "more"),
    [
        row(
            "1: 7H | 2: 8S",
            "7H-2",
            "7♥ is holding down 6 hidden cards. No other card showing needs the place on 8♠.",
        ),
        row(
            "1: 7H | 2: 8S | waste: 7D",
            "7H-2",
            "7♥ is holding down 6 hidden cards. But 7♦ could have used the place on 8♠.",
        ),
        row("1: 7H | 2: 8S | waste: 7D", "7H-2", "7♥ is holding down 6 hidden cards.", best=True),
        row("1: 7H | 2: 8S | waste: 7D 9C", "7H-2", "7♥ is holding down 6 hidden cards.", passes=1),
        row(
            "1: KH | waste: KS",
            "KH-2",
            "K♥ is holding down 6 hidden cards. But K♠ could have used the empty column.",
        ),
        row(
            "1: 6H | 2: 5S | home: 5H",
            "6H-F",
            "6♥ is holding down 6 hidden cards. But 5♠ could have been played on 6♥.",
        ),
        row(
            "1: AH | 2: 9D",
            "AH-F",
            "A♥ is holding down 6 hidden cards. No card needs A♥ in a column any more.",
        ),
        row(
            "1: 7H | 2: 9D | waste: 8S",
            "8S-2",
            "This makes a place for 7♥, which covers 6 hidden cards. "
            "Playing 8♠ as it passes saves a trip round the stock.",
            sequel="7H-2",
        ),
        row(
            "1: 6C | 2: 9D | waste: 7H 8S",
            "8S-2",
            "This makes a place for 7♥. The plan is to get 6♣ off its hidden cards.",
            sequel="7H-2 6C-2",
        ),
        row(
            "1: 7H | 2: 9D | waste: JC 8S AH",
            "AH-F",
            "Under A♥ in the waste is 8♠, which can be played next. "
            "The plan is to get 7♥ off its hidden cards.",
            sequel="8S-2 7H-2",
            draw=3,
        ),
        row(
            "1: 7H | 2: 8S | waste: JC QC 3D",
            "3D-7",
            "This makes a place for 2♣, which covers 6 hidden cards. "
            "But 7♥ can be freed without moving 3♦.",
            sequel="7H-2",
            draw=3,
        ),
        row(
            "1: 7H | 2: 8S | waste: 7D",
            "D",
            "Holding 7♦ back keeps the place on 8♠ open for 7♥.",
            best=True,
        ),
        row(
            "1: 7H | 2: 8S",
            "D",
            "For a recycle that costs up to 100 points, "
            "you can see the stock before you decide on 7♥.",
            best=True,
        ),
        row(
            "1: 7H | 2: 8S",
            "D",
            "The next recycle is free, so you can see the stock before you decide on 7♥.",
            best=True,
            scoring="vegas",
        ),
        row(
            "1: 7H | 2: 8S",
            "D",
            "Holding 7♥ back keeps the place on 8♠ open for a card that is still unseen. "
            "But 7♥ could turn up a hidden card now.",
            goal="moves",
            draw=3,
        ),
        row("1: 7H | 2: 9D", "D", "The unseen stock may hold a place for 7♥."),
        row(
            "1: 9H | 2: 9D | waste: AH",
            "D",
            "The unseen stock may hold a place for 2♣. But A♥ may not come round again.",
            passes=1,
        ),
        row(
            "1: 9H | 2: 9D | waste: AH",
            "D",
            "The unseen stock may hold a place for 2♣. "
            "But coming back for A♥ takes a trip round the stock.",
            goal="moves",
        ),
        row(
            "1: 9H | 2: 9D | waste: AH",
            "AH-F",
            "Sending A♥ home banks $5. No card needs A♥ in a column any more.",
            goal="dollars",
            scoring="vegas",
        ),
        row(
            "1: 9H | 2: 9D | waste: AH",
            "AH-F",
            "Sending A♥ straight home saves the move to a column. "
            "No card needs A♥ in a column any more.",
            goal="moves",
        ),
    ],
)
def test_a_reason_says_what_a_move_gains_and_gives_up_for_its_goal(text, moves, expected, more):
    said, case = option(text, moves, **more)
    assert said == expected
    check(case, said)


FALSE = [
    row(
        "1: QC | 2: KD | waste: QS",
        "QC-2",
        "No other card showing needs the place on K♦.",
        why="QS may need it",
    ),
    row(
        "1: 9C | 2: TD",
        "D",
        "The next recycle is free, so you can see the stock before you decide on 9♣.",
        why="costs 100",
    ),
    row(
        "1: 9C | 2: TD",
        "D",
        "The next recycle is free, so you can see the stock before you decide on 9♣.",
        why="costs moves",
        goal="moves",
        draw=3,
    ),
    row(
        "1: 9C | 2: TD",
        "D",
        "Looking through the stock first risks nothing, and 9♣ can wait.",
        why="Not a known sentence",
    ),
    row(
        "1: 9C | 2: 7S | waste: 6H 9H | stock: 9D | home: 3H",
        "D D D 6H-2",
        "Playing 6♥ as it passes saves a trip round the stock.",
        why="it takes a trip",
    ),
    row(
        "1: 7H | 2: 8S | waste: 7D 9C",
        "D",
        "Holding 7♥ back keeps the place on 8♠ open for a card that is still unseen.",
        why="no such card is left",
    ),
    row(
        "1: 7H | 2: 8S | waste: 7D 9C",
        "D",
        "Holding 7♥ back keeps the place on 8♠ open for 7♦.",
        why="not the one place",
        passes=1,
    ),
    row(
        "1: 7H | 2: 8S",
        "D",
        "Holding 7♥ back keeps the place on 8♠ open for 7♦.",
        why="names an unseen card",
    ),
    row(
        "1: 7H | 2: 8S | waste: AH",
        "AH-F 7H-2",
        "No card needs A♥ in a column any more.",
        why="the last move is not",
    ),
    row(
        "1: 7H | 2: 8S | waste: 7D",
        "7H-2",
        "7♥ is holding down 6 hidden cards. But 7♦ could have used the place on 8♠.",
        why="argues against the best",
        best=True,
    ),
    row(
        "1: 7H | 2: 8S | waste: 7D 9C",
        "7H-2",
        "7♥ is holding down 6 hidden cards. But 7♦ could have used the place on 8♠.",
        why="could not get there",
        passes=1,
    ),
    row(
        "1: 3H | 2: 4S | waste: 3D",
        "3H-2",
        "3♥ is holding down 6 hidden cards. But 3♦ could have used the place on 4♠.",
        why="still has a place",
    ),
    row("1: 7H | 2: 8S", "7H-2", "7♥ is holding down 5 hidden cards.", why="it covers 6"),
    row(
        "1: 6H | 2: 9D | home: 5H",
        "6H-F",
        "No card needs 6♥ in a column any more.",
        why="may need it",
    ),
    row(
        "1: 7H | 2: 9D | waste: 2H QC AH",
        "AH-F",
        "This lets 2♥ go home.",
        why="cannot go",
        passes=1,
    ),
    row("1: 3H | 2: 5D | waste: 4S", "4S-2", "This makes a place for 3♥.", why="place was there"),
    row(
        "1: 7H | 2: 9D | waste: 8S",
        "8S-2",
        "Once 8♠ is covered in the waste, it may not come round again.",
        why="sure to come round",
        passes=3,
    ),
    row(
        "1: 7H | 2: 8S | waste: AH",
        "AH-F",
        "The plan is to get 7♥ off its hidden cards.",
        why="no part of that",
        sequel="7H-2",
    ),
    row(
        "1: 7H | 2: 9D | waste: 8S",
        "8S-2",
        "A column has a place for 8♠. But 7♥ can be freed without moving 8♠.",
        why="fails without it",
        sequel="7H-2",
    ),
    row("1: AH | 2: 9D", "AH-F", "Sending A♥ home banks $5.", why="not for dollars"),
    row(
        "1: 9H | 2: 9D",
        "D",
        "Drawing may show one of the 3 unseen cards that can go home.",
        why="there are 4",
    ),
    row(
        "1: AH | 2: 9D",
        "AH-F",
        "No card is left to guess, and playing A♥ keeps a sure win.",
        why="left to guess",
    ),
    row(
        f"1: KH | 2: KS | 3: QS | {LAST_CARDS}",
        "KH-F",
        "No card is left to guess, and playing K♥ keeps a sure win.",
        why="no win was shown",
        sequel="QS-F",
    ),
]


@pytest.mark.parametrize(("text", "moves", "false", "more"), FALSE)
def test_the_checker_refuses_a_false_reason_and_the_coach_gives_a_true_one(
    text, moves, false, more
):
    more = dict(more)
    why, is_best = more.pop("why"), more.get("best", False)
    said, case = option(text, moves, **more)
    with pytest.raises(FalseClaim, match=re.escape(why)):
        check(case, false, is_best=is_best)
    check(case, said, is_best=is_best)


@pytest.mark.parametrize(
    ("moves", "sequel", "expected"),
    [
        ("KH-F", "D QS-F KS-F", "No card is left to guess, and playing K♥ keeps a sure win."),
        ("D", "QS-F KS-F KH-F", "No card is left to guess, and drawing leads to a sure win."),
        ("D QS-F KS-F KH-F", "", "This wins the game."),
    ],
)
def test_a_sure_win_is_told_from_the_win_itself(moves, sequel, expected):
    known = knowing(f"1: KH | 2: KS | stock: QS | {LAST_CARDS}")
    assert str(reason_for_win(known.imagined(), parse_line(moves))) == expected
    check(Case(known, moves.split(), "win", sequel.split()), expected)


def test_the_checker_knows_every_sentence_and_no_other():
    forms = [code.value for code in (*Gain, *Cost)]
    templates = {form for each in forms for form in ([each] if isinstance(each, str) else each)}
    assert {template for template in templates if "{n} point," not in template} == set(SENTENCES)


def test_every_claim_is_true_in_the_games_of_all_kinds_of_player():
    met = set()
    for each in islice(reasons(first=1, samples=0, share=0.04), 300):
        met.update(check(each.case, each.reason, is_best=each.is_best))
    assert len(met) >= 15
