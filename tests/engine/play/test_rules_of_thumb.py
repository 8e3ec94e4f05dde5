from dataclasses import replace

import pytest

from engine.cards import DECK
from engine.game import Game
from engine.moves import DRAW, HOME, format_line
from engine.play.rules_of_thumb import ranked_hints
from engine.play.ways_forward import way_forward
from engine.stock import reach
from tests.known import RULE_SETS, dealt, position

WALL = "4: KC | 5: KD | 6: KH | 7: KS"


def test_turning_up_comes_first_and_from_the_longest_column():
    board = position("1: 8S | 2: 2C / 7H | 3: 2D 2H / 7D | waste: QD | 4: KC")
    board = replace(board, down=((), board.down[1][-1:], *board.down[2:]))
    assert format_line(ranked_hints(board)[:4]) == "7D-1 KC-5 7H-1 QD-4"


@pytest.mark.parametrize(("waste", "hinted"), [("JS KS", True), ("KS JS", False)])
def test_a_column_is_freed_only_for_a_king(waste, hinted):
    columns = "1: QH | 2: KC | 3: KD | 4: KH | 5: JC TS TH / JD | 6: TD / JH | 7: TC / QD"
    board = position(f"{columns} | waste: QC QS {waste} | home: 9C 9D 9H 9S")
    assert ("QH-2" in map(str, ranked_hints(board))) == hinted


def test_nothing_playable_in_a_round_of_the_stock_is_stuck_and_draw_is_not_hinted():
    board = position(
        "1: AC AD AH AS QC QD / 5C | 2: QH QS 4D 4H 8D 8H / 5S | 3: 9C | " + WALL + " | stock: 2C"
    )
    assert board.can_draw
    assert not way_forward(board)
    assert ranked_hints(board) == []


@pytest.mark.parametrize(
    ("text", "way"),
    [
        (
            "1: 3S 2H | 2: 3C | 3: AH AD QC QD QH QS / 9C | home: 2S | 4: 2D AC 8D 8H / KC",
            "2H-2 3S-F",
        ),
        (
            "1: 4S | 2: 4H AC AS AD 3D / 2C | 3: QC QD QH QS 8D 8H / 9C | home: 3H | 4: KC",
            "3H-1 2C-1",
        ),
    ],
    ids=["split a run", "bring a card down"],
)
def test_roundabout_progress_is_not_stuck_and_the_hints_take_it(text, way):
    board = position(text + " | 5: KD | 6: KH | 7: KS")
    assert format_line(way_forward(board)) == way
    first, second = way_forward(board)
    assert ranked_hints(board)[0] == first
    assert ranked_hints(board.play(first), {first.card})[0] == second


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_following_ranked_hints_ends_won_or_stuck(rules):
    for number in (*range(1, 13), 58, 107):
        game, seen = Game(dealt(number, rules.draw, rules.passes)), set()
        while hints := ranked_hints(game.board, game.brought_down()):
            board = game.board
            key = (board.up, board.down, board.stock, board.waste, *game.brought_down())
            assert key not in seen
            seen.add(key)
            game = game.play(hints[:1])
        assert game.board.won or not way_forward(game.board, game.brought_down())
        if not game.board.won and not way_forward(game.board):
            assert not makes_progress_somehow(game.board)


def makes_progress_somehow(start):
    """Plain search over whole positions, draws included."""
    todo, seen = [start], set()
    while todo and len(seen) < 3000:
        board = todo.pop()
        for move in board.legal_moves():
            after = board.play(move)
            if (
                after.down != start.down
                or len(after.stock + after.waste) < len(start.stock + start.waste)
                or (move.to == HOME and move.card.rank > start.home[move.card.suit])
            ):
                return True
            if (key := (after.up, after.waste)) not in seen:
                seen.add(key)
                todo.append(after)
    return False


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_cards_in_reach_are_those_that_drawing_shows(rules):
    board = dealt(3, rules.draw, rules.passes)
    for _ in range(40):
        shown, ahead = set(board.waste[-1:]), board
        for _ in DECK:
            if ahead.can_draw:
                ahead = ahead.play(DRAW)
                shown.update(ahead.waste[-1:])
        assert set(reach(board)) == shown
        if hints := ranked_hints(board):
            board = board.play(hints[0])
