import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, islice

import pytest
from PIL import Image, ImageChops

from engine import Card, Move, Rules, Suit
from engine.cards import DECK
from engine.moves import DRAW, parse_line
from engine.positions import read_piles
from renderer import layout, sprites
from renderer.board import draw_board, render_board, warm_up
from renderer.looks import Look
from renderer.marks import Marks
from renderer.palette import ENTRIES, Ink
from renderer.png import encode_png
from renderer.text import alt_text, text_board
from tests.known import RULE_SETS, WINS, dealt
from tests.renderer.scenes import (
    COURTS,
    FOUR_RUNS,
    LOOKS,
    LOWEST_TARGET,
    TALLEST,
    boards_of,
    opened,
    wander,
    win,
)

GAME = boards_of(*win(WINS[0]))
SIZE = (layout.WIDTH, layout.HEIGHT)
STOCK = layout.card_box(layout.stock_x(False), layout.TOP)
WASHES = (Ink.LAST_WASH, Ink.SELECTED_WASH, Ink.HINT_WASH, Ink.MISTAKE_WASH)
UNWASH = bytes.maketrans(bytes(WASHES), bytes([Ink.PAPER] * 4))


def pixels(view, marks=None, left_handed=False):
    return opened(render_board(view, Look(left_handed=left_handed), marks or Marks()))


def is_ink(index, ink):
    return index < len(ENTRIES) and ink in ENTRIES[index][:2]


def inked(picture, ink):
    """The box round every pixel that is wholly or partly `ink`."""
    indices = Image.frombytes("L", picture.size, picture.tobytes())
    return indices.point([255 * is_ink(index, ink) for index in range(256)]).getbbox()


def reshuffled(board, chance):
    """The same view, over different hidden cards."""
    seen = board.waste[-board.rules.draw :]
    buried = board.waste[: len(board.waste) - len(seen)]
    hidden = [card for pile in (*board.down, board.stock, buried) for card in pile]
    chance.shuffle(hidden)
    cards = iter(hidden)
    *down, stock, buried = (
        tuple(islice(cards, len(pile))) for pile in (*board.down, board.stock, buried)
    )
    return replace(board, down=tuple(down), stock=stock, waste=buried + seen)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_hidden_cards_change_no_byte_of_picture_or_text(rules):
    start, chance = dealt(7, rules.draw, rules.passes), random.Random(1)
    for board in boards_of(start, wander(start, 40, seed=1))[::8]:
        other = reshuffled(board, chance)
        assert other != board
        marks = Marks(hint=next(reversed(board.legal_moves()), None))
        assert render_board(other.view(), marks=marks) == render_board(board.view(), marks=marks)
        assert alt_text(other.view(), marks) == alt_text(board.view(), marks)
        assert text_board(other.view(), marks) == text_board(board.view(), marks)


def test_a_mark_on_a_hidden_card_is_not_drawn():
    board = dealt(1)
    card = board.down[6][0]
    marks = Marks((Move(card, 6),), card, Move(card, 0), Move(card, 1))
    assert render_board(board.view(), marks=marks) == render_board(board.view())


@pytest.mark.parametrize("look", LOOKS, ids=repr)
def test_the_busiest_pictures_keep_one_size_and_stay_under_60_kb(look):
    for board in (GAME[0], GAME[-1], TALLEST, COURTS, FOUR_RUNS):
        moves = board.legal_moves() or [DRAW]
        png = render_board(board.view(), look, Marks(hint=moves[-1], mistake=moves[0]))
        assert len(png) <= 60_000
        assert opened(png).size == SIZE


def test_every_rank_and_suit_lies_wholly_inside_its_index_box():
    for card in DECK:
        spot = layout.Spot(0, 0, 0, layout.card_box(0, 0))
        strip = sprites.face(card, Ink.FELT).crop(
            (0, 0, layout.CARD_WIDTH, layout.INDEX_HEIGHT + 2)
        )
        for box in layout.index_boxes(card, spot):
            _, top, _, bottom = inked(strip.crop(box), Ink.of(card.suit))
            assert (bottom - top) * 340 / layout.WIDTH >= 12, "too small on a phone"
            strip.paste(Ink.PAPER, box)
        assert inked(strip, Ink.of(card.suit)) is None, card


def test_every_possible_column_shows_every_index_and_every_face_down_card():
    for down in range(7):
        for up in range(1, 14):
            down_step, up_step = layout.column_steps(down, up)
            last = layout.COLUMN_TOP + down * down_step + (up - 1) * up_step
            assert down_step >= 4
            assert up_step >= layout.INDEX_HEIGHT
            assert last + layout.INDEX_HEIGHT <= layout.HEIGHT


def every_mark(board):
    moves = board.legal_moves()
    yield Marks()
    for card in layout.spots(board.view(), False):
        yield Marks(selected=card)
    for move, other in zip(moves, moves[-1:] + moves[:-1], strict=True):
        yield Marks(hint=move, mistake=other)
    for column, run in enumerate(board.up):
        yield Marks(last=(DRAW, *(Move(card, column) for card in run[-2:])))


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("board", [TALLEST, LOWEST_TARGET, FOUR_RUNS, *GAME[15:90:18]])
def test_no_card_or_mark_covers_any_of_an_index(board, left_handed):
    view, expected = board.view(), {}
    for card, spot in layout.spots(view, left_handed).items():
        alone = Image.new("L", SIZE, Ink.PAPER)
        if card in view.fan[:-1]:
            alone.paste(sprites.fanned_index(card), (spot.showing.left + 5, spot.y + 3))
        else:
            alone.paste(sprites.face(card, Ink.FELT), (spot.x, spot.y))
        glyphs = alone.point([255 * is_ink(index, Ink.of(card.suit)) for index in range(256)])
        for box in layout.index_boxes(card, spot):
            assert box.bottom <= layout.HEIGHT
            expected[card, box] = alone.crop(box), glyphs.crop(box)
    for marks in every_mark(board):
        picture = draw_board(view, left_handed, marks)
        for (card, box), (index, glyph) in expected.items():
            changed = ImageChops.difference(picture.crop(box), index)
            assert ImageChops.darker(changed, glyph).getbbox() is None, (card, marks)


def test_at_340_px_every_index_of_the_tallest_column_is_most_like_its_own_card():
    def small(picture):
        grey = picture.convert("L").resize((340, 291), Image.Resampling.LANCZOS)
        return grey.resize(SIZE, Image.Resampling.BILINEAR)

    def strip(picture, x, y):
        return picture.crop((x + 5, y + 4, x + layout.CARD_WIDTH - 5, y + layout.INDEX_HEIGHT - 2))

    def unlikeness(a, b):
        return sum(n * n * count for n, count in enumerate(ImageChops.difference(a, b).histogram()))

    deck = {
        card: strip(opened(encode_png(sprites.face(card, Ink.FELT), Look())).convert("L"), 0, 0)
        for card in DECK
    }
    phone, spots = small(pixels(TALLEST.view())), layout.spots(TALLEST.view(), False)
    for card in TALLEST.up[6]:
        seen = strip(phone, spots[card].x, spots[card].y)
        assert min(DECK, key=lambda other: unlikeness(seen, deck[other])) == card


def test_court_cards_have_portraits_and_pip_cards_do_not():
    for card in DECK:
        assert bool(inked(sprites.face(card, Ink.FELT), Ink.SKIN)) == (card.rank > 10)


def test_the_stock_shows_its_count_and_passes_and_looks_spent_after_the_last():
    view = TALLEST.view()
    states = [
        replace(
            view, stock=stock, waste=waste, pass_number=number, rules=replace(view.rules, **rule)
        )
        for stock, waste, number, rule in (
            (9, 3, 1, {}),
            (8, 3, 1, {}),
            (8, 3, 2, {}),
            (8, 3, 3, {}),
            (8, 3, 3, {"passes": 0}),
            (0, 3, 1, {}),
            (0, 3, 2, {}),
            (0, 3, 3, {}),
            (0, 3, 3, {"passes": 0}),
            (0, 0, 3, {}),
        )
    ]
    assert len({pixels(state).crop(STOCK).tobytes() for state in states}) == len(states)


def test_left_handed_mirrors_the_top_row_and_leaves_the_columns():
    right, left = (pixels(COURTS.view(), left_handed=hand) for hand in (False, True))
    columns = (0, layout.TRAY_HEIGHT, *SIZE)
    assert left.crop(columns).tobytes() == right.crop(columns).tobytes()
    for x in (layout.stock_x(False), layout.waste_x(2, False), layout.home_x(Suit.CLUBS, False)):
        there, mirror = (
            (at + 9, layout.TOP, at + layout.CARD_WIDTH - 9, layout.TOP + 130)
            for at in (x, layout.WIDTH - layout.CARD_WIDTH - x)
        )
        assert left.crop(mirror).tobytes() == right.crop(there).tobytes()


@pytest.mark.parametrize(
    ("line", "place"),
    [("D", (layout.waste_x(0, False), 9)), ("AS-F", (layout.home_x(Suit.SPADES, False), 9))],
)
def test_the_last_move_is_marked_where_it_landed(line, place):
    moves = parse_line(line)
    box = inked(pixels(dealt(1).play_all(moves).view(), Marks(last=moves)), Ink.LAST_WASH)
    assert box == pytest.approx(layout.card_box(*place), abs=4)


def test_a_selection_takes_in_the_run_on_its_card():
    view, card = read_piles("1: 9S 8H 7C", Rules()).view(), Card.parse("8H")
    spots = layout.spots(view, False)
    run = (*spots[card].showing[:3], spots[Card.parse("7C")].showing.bottom)
    box = inked(pixels(view, Marks(selected=card)), Ink.SELECTED_WASH)
    assert box == pytest.approx(run, abs=5)


def test_a_hint_reaches_from_its_card_to_its_target():
    view = read_piles("2: 8S | 6: 7H", Rules()).view()
    left, _, right, _ = inked(pixels(view, Marks(hint=Move.parse("7H-2"))), Ink.HINT)
    edges = layout.column_x(1), layout.column_x(5) + layout.CARD_WIDTH
    assert (left, right) == pytest.approx(edges, abs=5)


def test_marks_differ_in_shape_and_not_only_in_colour():
    view, move = read_piles("2: 8S | 6: 7H", Rules()).view(), Move.parse("7H-2")
    plain = pixels(view).tobytes()
    shapes = []
    for marks in (
        Marks(last=(Move(move.card, 5),)),
        Marks(selected=move.card),
        Marks(hint=move),
        Marks(mistake=move),
    ):
        marked = pixels(view, marks).tobytes().translate(UNWASH)
        shapes.append({n for n, (a, b) in enumerate(zip(plain, marked, strict=True)) if a != b})
    assert all(len(a ^ b) > 1000 for a, b in combinations(shapes, 2))


@pytest.mark.parametrize("lowest", [0, 1, 16, 17, 39, 40])
def test_a_png_is_whole_however_much_bare_felt_it_ends_in(lowest):
    picture = Image.new("L", (30, 40), Ink.FELT)
    picture.paste(Ink.GOLD, (3, 0, 9, lowest))
    png = encode_png(picture, Look())
    opened(png).verify()
    assert opened(png).tobytes() == picture.tobytes()
    # Pillow stops at the last row, so only zlib itself checks the stream's end and checksum.
    start = png.index(b"IDAT")
    (length,) = struct.unpack(">I", png[start - 4 : start])
    assert len(zlib.decompress(png[start + 4 : start + 4 + length])) == 31 * 40


def test_threads_draw_the_same_bytes_as_one_caller():
    warm_up()
    jobs = [
        (board.view(), LOOKS[n % len(LOOKS)], Marks(hint=next(iter(board.legal_moves()), None)))
        for n, board in enumerate(GAME)
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: render_board(*job), jobs))
    assert together == [render_board(*job) for job in jobs]
