import random
from dataclasses import replace

import pytest

from engine import IllegalMove
from engine.game import MAX_ACTIONS, Game
from engine.moves import DRAW, format_line, parse_line
from engine.play.finishing import finish_is_known
from engine.play.narration import narrate, tap_name
from engine.play.offers import offers
from engine.play.taps import check_seen, next_playable, play_tap
from engine.play.usefulness import useful_moves
from tests.known import RULE_SETS, dealt, position

KINGS = "5: KC | 6: KD | 7: KH"
QUIET = f"1: 8S | 2: 8C | 3: 5D | 4: 5H | {KINGS}"
"""Nothing in these columns can move."""


def tap(game, moves):
    return play_tap(game, parse_line(moves), autoplay=True)


def test_autoplay_sends_only_safe_cards_home_and_one_undo_takes_all_back():
    game = Game(position(f"1: 3H 2S | 2: 4H | 3: 4S | {KINGS} | stock: 9C | home: AC 2H AS"))
    played = tap(game, "D")
    assert format_line(played.last_tap) == "D 2S-F 3H-F"
    assert played.undo().board == game.board


@pytest.mark.parametrize(("draw", "moves"), [(1, "D AS-F"), (3, "D")])
def test_autoplay_takes_a_waste_card_only_at_draw_one(draw, moves):
    stock = "AS" if draw == 1 else "9C 9D AS"
    game = Game(position(f"1: 5S | 2: 5C | {KINGS} | stock: {stock}", draw=draw))
    assert format_line(tap(game, "D").last_tap) == moves


def test_autoplay_leaves_a_card_that_was_brought_down():
    game = tap(Game(position(f"1: 3S | 2: 2H | {KINGS} | stock: 9C 9D | home: AH")), "2H-F")
    assert format_line(tap(tap(game, "2H-1"), "D").line()).endswith("2H-1 D")


def turned(text, moves, **rules):
    """All the moves of a tap after which the stock may turn by itself."""
    game = Game(position(text, **rules))
    return format_line(play_tap(game, parse_line(moves), autoplay=True, auto_turn=True).last_tap)


def test_the_stock_turns_to_the_next_playable_card_and_one_undo_takes_it_all_back():
    game = Game(position(f"{QUIET} | waste: 7H | stock: 2C AD TD 4C 9S"))
    played = play_tap(game, parse_line("7H-1"), autoplay=True, auto_turn=True)
    assert format_line(played.last_tap) == "7H-1 D D AD-F D D"
    assert played.undo().board == game.board
    told = " ".join(map(str, narrate(game.board, played.last_tap[:1], played.last_tap[1:])))
    assert told == "7♥ → 8♠. A♦ went home. The stock turned to 4♣."


def test_the_stock_stays_while_there_is_a_card_to_play():
    assert turned(f"{QUIET} | waste: 4C 7H | stock: 2C", "7H-1") == "7H-1"


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_turning_never_costs_points_or_a_pass_and_happens_only_with_nothing_to_play(rules):
    turns = 0
    for number in range(1, 9):
        game, rng = Game(dealt(number, rules.draw, rules.passes)), random.Random(number)
        while game.moves < 120 and not (found := offers(game.knowledge())).stuck:
            if not found.featured and not game.board.can_draw:
                break
            chosen = rng.choice(found.featured or [(DRAW,)])
            board = game.board.play_all(chosen)
            game = play_tap(game, chosen, autoplay=True, auto_turn=True)
            for move in game.last_tap[len(chosen) :]:
                before, board = board, board.play(move)
                if move == DRAW:
                    turns += 1
                    assert not useful_moves(before)
                    assert board.points == before.points
                    assert not rules.passes or board.pass_number == before.pass_number
    assert turns > 10


@pytest.mark.parametrize(("passes", "moves"), [(1, "7H-1 D"), (3, "7H-1 D"), (0, "7H-1 D D")])
def test_with_limited_passes_it_stops_at_a_card_that_a_rearrangement_would_place(passes, moves):
    # 4♣ could come down from home on to 5♦, and take 3♥.
    text = f"{QUIET} | waste: 7H | stock: 3H 7D | home: 4C"
    assert turned(text, "7H-1", passes=passes) == moves


def test_at_draw_three_it_stops_at_such_a_card_if_the_next_pass_would_miss_it():
    text = f"{QUIET} | waste: TD 3H 7H | stock: TH 2D 7D | home: 4C"
    assert turned(text, "7H-1", draw=3) == "7H-1"


def test_it_does_not_go_round_a_stock_that_is_known_to_hold_nothing():
    board = position(f"{QUIET} | waste: 7H | stock: TD | pass: 2")
    game = Game(replace(board, stock=board.stock[:1]))
    assert play_tap(game, parse_line("7H-1"), autoplay=True, auto_turn=True).moves == 1
    with pytest.raises(IllegalMove, match="No card that a free draw can reach"):
        next_playable(game.play(parse_line("7H-1")))


def test_a_tap_stops_short_of_the_cap_on_a_games_length():
    board = position(f"{QUIET} | waste: 7H | stock: 2C TD TH 4C")
    game = Game(board, log="0" + " D:1" * (MAX_ACTIONS - 2))
    assert play_tap(game, parse_line("7H-1"), autoplay=True, auto_turn=True).moves == MAX_ACTIONS


def test_next_playable_stops_at_a_king_if_one_move_would_empty_a_column():
    board = position("1: 7H | 2: 8C | 3: 5D | 4: 5H | 5: TC | 6: TS | 7: 3D | stock: TD KS 4C")
    board = replace(board, down=((), *board.down[1:]))
    assert next_playable(Game(board)) == (DRAW, DRAW)


@pytest.mark.parametrize("guess", ["D 7H-1", "D 7D-1", "D D 4C-3", "D 9C-1"])
def test_a_line_that_counts_on_an_unseen_card_is_refused_in_the_same_words_right_or_wrong(guess):
    with pytest.raises(IllegalMove, match="not seen yet"):
        check_seen(Game(position(f"{QUIET} | stock: 7H 4C")), parse_line(guess))


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_whether_a_line_is_refused_and_why_is_the_same_however_the_unseen_cards_lie(rules):
    def answer(game, line):
        try:
            return check_seen(game, line)
        except IllegalMove as refusal:
            return str(refusal)

    dice, answers = random.Random(1), set()
    game = Game(dealt(3, rules.draw, rules.passes))
    while game.moves < 40 and game.board.legal_moves():
        known = game.knowledge()
        twin = replace(game, board=known.imagined(dice.sample(known.unseen(), len(known.unseen()))))
        for board in [game.board, twin.board] * 5:
            line = []
            while len(line) < 3 and board.legal_moves():
                line.append(dice.choice(board.legal_moves()))
                board = board.play(line[-1])
            for tried in (line, line[:2], line[-1:]):
                assert answer(game, tried) == answer(twin, tried)
                answers.add(answer(game, tried))
        game = game.play([dice.choice(game.board.legal_moves())])
    assert {None, "That move needs a card that you have not seen yet."} < answers


@pytest.mark.parametrize(
    ("rules", "known"), [({}, True), ({"draw": 3}, False), ({"passes": 3}, False)]
)
def test_a_finish_through_unseen_stock_is_known_only_where_any_order_would_win(rules, known):
    board = position("stock: QS KS | home: KC KD KH JS", **rules)
    assert finish_is_known(board, Game(board).seen) == known


@pytest.mark.parametrize(
    ("draws", "told"),
    [
        (1, "Drew 3♣."),
        (24, "Drew 24 times, to 6♥."),
        (25, "Drew 24 times, then recycled the waste."),
        (26, "Drew 25 times, to 3♣, recycling on the way."),
    ],
)
def test_a_recycle_is_not_counted_as_a_draw(draws, told):
    board = dealt(1)
    first, last = board.stock[0].label, board.stock[-1].label
    expected = told.replace("3♣", first).replace("6♥", last)
    assert [str(each) for each in narrate(board, [DRAW] * draws, [])] == [expected]


@pytest.mark.parametrize(
    ("rules", "label"),
    [
        ({}, "Stock: 7♥ → 8♠ (-100)"),
        ({"passes": 3}, "Stock: 7♥ → 8♠ (-100, 1 pass)"),
        ({"passes": 3, "scoring": "vegas"}, "Stock: 7♥ → 8♠ (1 pass)"),
        ({"scoring": "vegas"}, "Stock: 7♥ → 8♠"),
    ],
)
def test_a_label_shows_what_its_recycle_costs(rules, label):
    board = replace(position(f"{QUIET} | waste: 7H TD | points: 300", **rules), stock=())
    assert str(tap_name(board, parse_line("D D 7H-1"))) == label


@pytest.mark.parametrize(
    ("moves", "rules", "label"),
    [
        ("4C-3", {}, "4♣ → 5♦ (-15)"),
        ("4C-3", {"scoring": "vegas"}, "4♣ → 5♦ (-$5)"),
        ("4C-3 D D 3H-3", {}, "4♣ → 5♦, Stock: 3♥ → 4♣ (-115)"),
        ("4C-3 D D 3H-3 D 7H-1", {}, "4♣ → 5♦, Stock: 3♥ → 4♣, Stock: 7♥ → 8♠ (-115)"),
        ("4C-3 D D", {"passes": 3}, "4♣ → 5♦, Draw 1 time (-115, 1 pass)"),
        ("D D 4C-3 3H-3", {"scoring": "vegas"}, "Draw 1 time, 4♣ → 5♦, 3♥ → 4♣ (-$5)"),
        ("4C-3 D D 7H-1", {"draw": 3}, "4♣ → 5♦, Stock: 7♥ → 8♠ (-15, 1 free recycle)"),
        ("D D 7H-1", {"draw": 3, "passes": 3}, "Stock: 7♥ → 8♠ (1 pass)"),
        ("D D 7H-1", {"draw": 3, "scoring": "vegas"}, "Stock: 7♥ → 8♠"),
        ("D", {"draw": 3}, "Recycle"),
    ],
)
def test_a_label_marks_each_card_from_the_stock_and_shows_every_cost(moves, rules, label):
    board = position(f"{QUIET} | waste: 3H 7H | home: 4C | points: 300", **rules)
    assert str(tap_name(replace(board, stock=()), parse_line(moves))) == label


@pytest.mark.parametrize(
    ("moves", "passes", "label"),
    [
        ("D D D 7H-1", 0, "Stock: 7♥ → 8♠ (4 moves)"),
        ("D D D 7H-1", 3, "Stock: 7♥ → 8♠ (4 moves, 1 pass)"),
        ("D", 0, "Recycle (1 move)"),
        ("4C-3", 0, "4♣ → 5♦"),
    ],
)
def test_in_a_ranked_game_a_label_counts_moves_and_not_points(moves, passes, label):
    board = position(f"{QUIET} | waste: 3H 7H TD | home: 4C | points: 300", passes=passes)
    assert str(tap_name(replace(board, stock=()), parse_line(moves), ranked=True)) == label
