from dataclasses import replace
from itertools import pairwise

import pytest

from engine import Rules
from engine.cards import DECK
from engine.knowledge import Knowledge
from engine.moves import DRAW
from renderer.board import layout, tiles
from renderer.board.layout import Layout
from renderer.board.marks import Marks
from renderer.board.picture import draw_board
from renderer.board.seen_stock import Reach, packets
from renderer.canvas.palette import Ink
from renderer.looks import Look
from tests.known import RULE_SETS, WINS, dealt
from tests.renderer.scenes import (
    EVERY_CARD,
    board_png,
    boards_of,
    opened,
    positions_of,
    wander,
    win,
)

SUITS = (Ink.CLUBS, Ink.DIAMONDS, Ink.DIM_DIAMONDS, Ink.HEARTS, Ink.SPADES)
ONLY_SUITS = bytes(index if index in SUITS else 0 for index in range(256))


def every_split(rules):
    """Boards with every number of cards in the waste and in the stock."""
    board = dealt(1, rules.draw, rules.passes)
    for count in range(25):
        for passed in range(count + 1):
            yield replace(board, waste=board.stock[:passed], stock=board.stock[passed:count])


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_card_is_shown_as_reachable_exactly_when_drawing_reaches_it(rules):
    for start in every_split(rules):
        reached, board = {}, start
        while True:
            for top in board.waste[-1:]:
                reached.setdefault(top, (Reach.THIS_PASS, Reach.NEXT_PASS)[board.pass_number > 1])
            if not board.can_draw or board.pass_number == 3:
                break
            board = board.play(DRAW)
        waste, stock = packets(Knowledge.of(start, EVERY_CARD))
        assert [each for packet in waste + stock for each in packet] == [
            (card, reached.get(card, Reach.NEVER)) for card in start.waste + start.stock
        ]


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("draw", [1, 3])
def test_the_row_always_fits_with_nothing_covered(draw, left_handed):
    for board in every_split(Rules(draw)):
        row, pointer = Layout(left_handed, True).tiles(Knowledge.of(board))
        spans = [(tile.box.left, tile.box.right) for tile in row]
        spans.insert(len(board.waste), (pointer, pointer + layout.POINTER_WIDTH))
        spans = [(0, 0), *(spans[::-1] if left_handed else spans), (layout.WIDTH, 0)]
        assert all(one[1] <= other[0] for one, other in pairwise(spans))


def test_every_card_and_every_reach_has_a_tile_of_its_own():
    assert len({tiles.tile(card, reach).tobytes() for card in DECK for reach in Reach}) == 52 * 3


@pytest.mark.parametrize("seen_stock", [False, True])
def test_the_picture_keeps_one_size_through_a_game(seen_stock):
    positions, look = positions_of(*win(WINS[-1])), Look(seen_stock=seen_stock)
    assert len({opened(board_png(each, look)).size for each in positions[::-9]}) == 1


def test_the_setting_decides_whether_a_buried_card_shows():
    one = Knowledge.of(dealt(1).play_all([DRAW] * 3))
    other = replace(one, waste=(one.waste[1], one.waste[0], one.waste[2]))
    assert board_png(one) != board_png(other)
    assert board_png(one, Look(seen_stock=False)) == board_png(other, Look(seen_stock=False))


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_marks_of_any_line_leave_every_seen_card_readable(rules):
    start = dealt(11, rules.draw, rules.passes)
    moves = wander(start, 90, seed=2)
    for step, board in list(enumerate(boards_of(start, moves)))[::5]:
        knowledge, table = Knowledge.of(board, EVERY_CARD), Layout(step % 2 == 0, True)
        ahead, behind = moves[step : step + 6], moves[max(step - 6, 0) : step]
        plain = draw_board(knowledge, table)
        for marks in (Marks(last=behind), Marks(hint=ahead, mistake=ahead[:1])):
            marked = draw_board(knowledge, table, marks)
            for tile in table.tiles(knowledge)[0]:
                left, top, right, bottom = tile.box
                inside = (left + 4, top + 4, right - 4, bottom - 4)
                before, after = (each.crop(inside).tobytes() for each in (plain, marked))
                assert after.translate(ONLY_SUITS) == before.translate(ONLY_SUITS), (step, marks)
