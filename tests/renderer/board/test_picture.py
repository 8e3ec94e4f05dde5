import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

import renderer.canvas.png
from engine import Card, Move, Rules, Suit
from engine.cards import DECK
from engine.formats.position_text import read_piles
from engine.knowledge import Knowledge
from engine.language import reading_as
from engine.moves import DRAW, parse_line
from renderer.board import layout
from renderer.board.layout import Layout
from renderer.board.marks import Marks
from renderer.board.picture import draw_board, warm_up
from renderer.canvas.paint import lettering
from renderer.canvas.palette import ENTRIES, Ink
from renderer.canvas.png import encode_png
from renderer.cards import sprites
from renderer.looks import Look
from renderer.requests import BoardPicture, describe, draw, in_words
from tests.known import RULE_SETS, WINS, dealt
from tests.renderer.scenes import (
    COURTS,
    EVERY_CARD,
    FOUR_RUNS,
    FULLEST,
    LOOKS,
    LOWEST_TARGET,
    TALLEST,
    WORDY_READER,
    board_png,
    boards_of,
    opened,
    wander,
    win,
)

GAME = boards_of(*win(WINS[0]))
known = Knowledge.of
RIGHT = Layout(left_handed=False, seen_stock=True)
SIZE = (layout.WIDTH, RIGHT.height)
STOCK = layout.card_box(RIGHT.stock_x, layout.TOP)
WASHES = (Ink.LAST_WASH, Ink.SELECTED_WASH, Ink.HINT_WASH, Ink.MISTAKE_WASH)
UNWASH = bytes.maketrans(bytes(WASHES), bytes([Ink.PAPER] * 4))


def pixels(knowledge, marks=None, left_handed=False):
    return opened(board_png(knowledge, Look(left_handed=left_handed), marks or Marks()))


def is_ink(index, ink):
    return index < len(ENTRIES) and ink in ENTRIES[index][:2]


def inked(picture, ink):
    """The box round every pixel that is wholly or partly `ink`."""
    indices = Image.frombytes("L", picture.size, picture.tobytes())
    return indices.point([255 * is_ink(index, ink) for index in range(256)]).getbbox()


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_unseen_cards_change_no_byte_of_picture_or_text(rules):
    start, chance = dealt(7, rules.draw, rules.passes), random.Random(1)
    for board in boards_of(start, wander(start, 40, seed=1))[::8]:
        unseen = known(board).unseen()
        other = known(board).imagined(chance.sample(unseen, len(unseen)))
        assert other != board
        marks = Marks(hint=next(reversed(board.legal_moves()), None))
        one, two = (BoardPicture(known(each), marks) for each in (board, other))
        for show in (draw, describe, in_words):
            assert show(one, Look()) == show(two, Look())


def test_a_mark_on_a_hidden_card_is_not_drawn():
    board = dealt(1)
    card = board.down[6][0]
    marks = Marks((Move(card, 6),), card, Move(card, 0), Move(card, 1))
    assert board_png(known(board), marks=marks) == board_png(known(board))


@pytest.mark.parametrize("look", LOOKS, ids=repr)
def test_the_busiest_pictures_keep_one_size_and_stay_under_60_kb(look):
    for board in (GAME[0], GAME[-1], FULLEST, COURTS, FOUR_RUNS):
        moves = board.legal_moves() or [DRAW]
        png = board_png(known(board), look, Marks(hint=moves[-1], mistake=moves[0]))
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
            last = RIGHT.column_top + down * down_step + (up - 1) * up_step
            assert down_step >= 4
            assert up_step >= layout.INDEX_HEIGHT
            assert last + layout.INDEX_HEIGHT <= RIGHT.height


def every_mark(board):
    moves = board.legal_moves()
    yield Marks()
    for card in RIGHT.spots(known(board)):
        yield Marks(selected=card)
    for move, other in zip(moves, moves[-1:] + moves[:-1], strict=True):
        yield Marks(hint=move, mistake=other)
    for column, run in enumerate(board.up):
        yield Marks(last=(DRAW, *(Move(card, column) for card in run[-2:])))


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("board", [TALLEST, LOWEST_TARGET, FOUR_RUNS, *GAME[15:90:18]])
def test_no_card_or_mark_covers_any_of_an_index(board, left_handed):
    knowledge, expected = known(board), {}
    for card, spot in Layout(left_handed, True).spots(knowledge).items():
        alone = Image.new("L", SIZE, Ink.PAPER)
        if card in knowledge.fan[:-1]:
            alone.paste(sprites.fanned_index(card), (spot.showing.left + 5, spot.y + 3))
        else:
            alone.paste(sprites.face(card, Ink.FELT), (spot.x, spot.y))
        glyphs = alone.point([255 * is_ink(index, Ink.of(card.suit)) for index in range(256)])
        for box in layout.index_boxes(card, spot):
            assert box.bottom <= RIGHT.height
            expected[card, box] = alone.crop(box), glyphs.crop(box)
    for marks in every_mark(board):
        picture = draw_board(knowledge, Layout(left_handed, True), marks)
        for (card, box), (index, glyph) in expected.items():
            changed = ImageChops.difference(picture.crop(box), index)
            assert ImageChops.darker(changed, glyph).getbbox() is None, (card, marks)


def test_at_340_px_every_index_of_the_tallest_column_is_most_like_its_own_card():
    def small(picture):
        grey = picture.convert("L").resize((340, 325), Image.Resampling.LANCZOS)
        return grey.resize(SIZE, Image.Resampling.BILINEAR)

    def strip(picture, x, y):
        return picture.crop((x + 5, y + 4, x + layout.CARD_WIDTH - 5, y + layout.INDEX_HEIGHT - 2))

    def unlikeness(a, b):
        return sum(n * n * count for n, count in enumerate(ImageChops.difference(a, b).histogram()))

    deck = {
        card: strip(opened(encode_png(sprites.face(card, Ink.FELT), Look())).convert("L"), 0, 0)
        for card in DECK
    }
    phone, spots = small(pixels(known(TALLEST))), RIGHT.spots(known(TALLEST))
    for card in TALLEST.up[6]:
        seen = strip(phone, spots[card].x, spots[card].y)
        assert min(DECK, key=lambda other: unlikeness(seen, deck[other])) == card


def test_court_cards_have_portraits_and_pip_cards_do_not():
    for card in DECK:
        assert bool(inked(sprites.face(card, Ink.FELT), Ink.SKIN)) == (card.rank > 10)


def test_the_stock_shows_its_count_and_passes_and_looks_spent_after_the_last():
    knowledge = known(TALLEST)
    states = [
        replace(
            knowledge,
            stock=(None,) * stock,
            waste=knowledge.waste[:waste],
            pass_number=number,
            rules=Rules(3, passes),
        )
        for stock, waste, number, passes in (
            (9, 3, 1, 3),
            (8, 3, 1, 3),
            (8, 3, 2, 3),
            (8, 3, 3, 3),
            (8, 3, 3, 0),
            (0, 3, 1, 3),
            (0, 3, 2, 3),
            (0, 3, 3, 3),
            (0, 3, 3, 0),
            (0, 0, 3, 3),
        )
    ]
    assert len({pixels(state).crop(STOCK).tobytes() for state in states}) == len(states)


def test_left_handed_mirrors_the_top_row_and_leaves_the_columns():
    right, left = (pixels(known(COURTS), left_handed=hand) for hand in (False, True))
    columns = (0, RIGHT.tray_height, *SIZE)
    assert left.crop(columns).tobytes() == right.crop(columns).tobytes()
    for x in (RIGHT.stock_x, RIGHT.waste_x(2), RIGHT.home_x(Suit.CLUBS)):
        there, mirror = (
            (at + 9, layout.TOP, at + layout.CARD_WIDTH - 9, layout.TOP + 130)
            for at in (x, layout.WIDTH - layout.CARD_WIDTH - x)
        )
        assert left.crop(mirror).tobytes() == right.crop(there).tobytes()


@pytest.mark.parametrize(
    ("line", "place"),
    [("D", (RIGHT.waste_x(0), 9)), ("AS-F", (RIGHT.home_x(Suit.SPADES), 9))],
)
def test_the_last_move_is_marked_where_it_landed(line, place):
    moves = parse_line(line)
    box = inked(pixels(known(dealt(1).play_all(moves)), Marks(last=moves)), Ink.LAST_WASH)
    assert box == pytest.approx(layout.card_box(*place), abs=4)


def test_the_cards_that_a_tap_drew_past_are_framed_in_the_seen_stock():
    knowledge = known(dealt(1).play_all([DRAW] * 7))
    row = RIGHT.tiles(knowledge)[0]
    pictures = (draw_board(knowledge, RIGHT, Marks(last=(DRAW,) * count)) for count in (1, 4))
    left, _, right, _ = ImageChops.difference(*pictures).getbbox()
    assert (left, right) == pytest.approx((row[3].box.left, row[6].box.right), abs=4)


def test_a_selection_takes_in_the_run_on_its_card():
    knowledge, card = known(read_piles("1: 9S 8H 7C", Rules())), Card.parse("8H")
    spots = RIGHT.spots(knowledge)
    run = (*spots[card].showing[:3], spots[Card.parse("7C")].showing.bottom)
    box = inked(pixels(knowledge, Marks(selected=card)), Ink.SELECTED_WASH)
    assert box == pytest.approx(run, abs=5)


def test_a_hint_reaches_from_its_card_to_its_target():
    knowledge = known(read_piles("2: 8S | 6: 7H", Rules()))
    left, _, right, _ = inked(pixels(knowledge, Marks(hint=Move.parse("7H-2"))), Ink.HINT)
    edges = layout.column_x(1), layout.column_x(5) + layout.CARD_WIDTH
    assert (left, right) == pytest.approx(edges, abs=5)


def test_marks_differ_in_shape_and_not_only_in_colour():
    knowledge, move = known(read_piles("2: 8S | 6: 7H", Rules())), Move.parse("7H-2")
    plain = pixels(knowledge).tobytes()
    shapes = []
    for marks in (
        Marks(last=(Move(move.card, 5),)),
        Marks(selected=move.card),
        Marks(hint=move),
        Marks(mistake=move),
    ):
        marked = pixels(knowledge, marks).tobytes().translate(UNWASH)
        shapes.append({n for n, (a, b) in enumerate(zip(plain, marked, strict=True)) if a != b})
    assert all(len(a ^ b) > 1000 for a, b in combinations(shapes, 2))


def test_a_hint_reaches_from_a_seen_stock_card_to_its_target_and_leaves_the_stock_alone():
    knowledge, marks = known(FULLEST, EVERY_CARD), Marks(hint=parse_line("D D 8S-6"))
    (tile,) = (tile for tile in RIGHT.tiles(knowledge)[0] if tile.card == Card.parse("8S"))
    picture = pixels(knowledge, marks)
    assert inked(picture, Ink.HINT_WASH) == pytest.approx(tile.box, abs=3)
    left, _, right, _ = inked(picture, Ink.HINT)
    assert left > STOCK.right + 100
    assert right == pytest.approx(layout.column_x(5) + layout.CARD_WIDTH, abs=5)


@pytest.mark.parametrize(("seen", "look"), [(0, Look()), (EVERY_CARD, Look(seen_stock=False))])
def test_a_hint_for_a_stock_card_that_does_not_show_points_at_the_stock(seen, look):
    knowledge = known(FULLEST, seen)
    whole, first = Marks(hint=parse_line("D 5S-6")), Marks(hint=DRAW)
    assert board_png(knowledge, look, whole) == board_png(knowledge, look, first)


def test_a_chain_marks_the_card_of_each_move():
    knowledge = known(read_piles("1: 6C | 2: 8S | 6: 7H", Rules()))
    left, _, right, _ = inked(pixels(knowledge, Marks(hint=parse_line("7H-2 6C-2"))), Ink.HINT_WASH)
    edges = layout.column_x(0), layout.column_x(5) + layout.CARD_WIDTH
    assert (left, right) == pytest.approx(edges, abs=5)


def test_a_chain_is_marked_no_further_than_its_first_unseen_card():
    board = read_piles("1: 6C / 7H | 2: 8S", Rules())
    whole, first = Marks(hint=parse_line("7H-2 6C-2")), Marks(hint=parse_line("7H-2"))
    assert board_png(known(board), marks=whole) == board_png(known(board), marks=first)


@pytest.mark.parametrize(
    "compressor", [zlib, renderer.canvas.png.zlib], ids=lambda each: each.__name__
)
def test_a_png_holds_every_pixel(compressor, monkeypatch):
    monkeypatch.setattr(renderer.canvas.png, "zlib", compressor)
    picture = draw_board(known(COURTS), RIGHT)
    png = encode_png(picture, Look())
    opened(png).verify()
    assert opened(png).tobytes() == picture.tobytes()


def test_the_win_is_announced_in_the_readers_language():
    english = board_png(known(GAME[-1]))
    with reading_as(WORDY_READER):
        assert board_png(known(GAME[-1])) != english
    assert board_png(known(GAME[-1])) == english


def test_the_font_has_the_letters_of_every_language():
    missing = lettering("\uffff", 30).steps.tobytes()
    for letter in "ЖёЯıİğşçäßñãœ¡":
        assert lettering(letter, 30).steps.tobytes() != missing
    assert lettering("漢", 30).steps.tobytes() == missing


def test_threads_draw_the_same_pictures_as_one_caller():
    warm_up()
    jobs = [
        (known(board), LOOKS[n % len(LOOKS)], Marks(hint=next(iter(board.legal_moves()), None)))
        for n, board in enumerate(GAME)
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: board_png(*job), jobs))
    for png, job in zip(together, jobs, strict=True):
        assert opened(png) == opened(board_png(*job))
