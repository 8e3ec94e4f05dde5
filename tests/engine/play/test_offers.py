import random
from dataclasses import replace

import pytest

from engine.cards import Card
from engine.game import Game
from engine.knowledge import Knowledge
from engine.moves import DRAW, HOME, format_line, parse_line
from engine.play.offers import LONGEST_CHAIN, offers
from engine.play.rules_of_thumb import rule_of_thumb
from engine.play.taps import check_seen, play_tap
from engine.play.ways_forward import way_forward
from tests.known import RULE_SETS, dealt, position

WALL = "5: KD | 6: KH | 7: KS"


def offered(text, **rules):
    found = offers(Knowledge.of(position(text, **rules)))
    return [format_line(line) for line in found.featured], [format_line(x) for x in found.others]


def games_at_random(rules, deals):
    """Every position of some games in which any offer may be taken."""
    for number in deals:
        game, rng = Game(dealt(number, rules.draw, rules.passes)), random.Random(number)
        for _ in range(70):
            found = offers(game.knowledge(), game.brought_down())
            yield game, found
            draw = [(DRAW,)] if game.board.can_draw else []
            if found.stuck or not (lines := found.featured * 3 + draw):
                break
            game = play_tap(game, rng.choice(lines), autoplay=True, auto_turn=True)


def test_a_move_that_makes_another_possible_is_offered_with_it_and_alone():
    featured, _ = offered(f"1: 8S | 2: 2C / 6C | 3: 4D | 4: 4H | {WALL} | waste: 7H")
    assert featured == ["7H-1 6C-1", "7H-1"]


def test_a_chain_never_joins_moves_that_were_both_possible_already():
    featured, _ = offered(f"1: 8S | 2: 2C / 3S | 3: 4D | 4: TH | {WALL} | waste: 7H")
    assert featured == ["7H-1", "3S-3"]


def test_a_seen_card_that_drawing_reaches_is_offered_and_an_unseen_one_is_not():
    columns = f"1: 8S | 2: 8C | 3: 4D | 4: 4H | {WALL}"
    board = position(f"{columns} | stock: TD 7H")
    assert offers(Knowledge.of(board)).featured == []
    looked = Game(board).play([DRAW, DRAW]).undo()
    assert offers(looked.knowledge()).featured == [parse_line("D D 7H-1"), parse_line("D D 7H-2")]


def test_at_draw_three_a_seen_card_that_is_never_on_top_is_not_offered():
    board = position(f"1: 8S | 2: 2C | 3: 4D | 4: 4H | {WALL} | waste: TD 7H TH", draw=3)
    assert offers(Knowledge.of(board)).featured == []


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("1: 4S | 2: 4H AC AS AD 3D / 2C | 3: QC QD QH QS 8D 8H / 9C | home: 3H", "3H-1 2C-1"),
        ("1: 4S | 2: TC | 3: 9C | waste: 2C | home: 3H", "3H-1 2C-1"),
    ],
    ids=["to turn up a card", "to place the waste card"],
)
def test_a_way_forward_by_a_card_from_home_is_a_button(text, way):
    assert offered(f"{text} | 4: KC | {WALL}")[0] == [way]


def test_king_shuffles_are_kept_out_of_the_way():
    board = position("1: KS | 2: KH | waste: KD | home: KC QD QH QS")
    found = offers(Knowledge.of(replace(board, stock=())))
    assert "KD-3" in [format_line(line) for line in found.featured + found.others]
    assert {format_line(line) for line in found.pointless} == {
        *(f"{king}-{column}" for king in ("KS", "KH") for column in "34567"),
        *(f"{king}-{column}" for king in ("KD", "KC") for column in "4567"),
    }


@pytest.mark.parametrize("scoring", ["vegas", "standard"])
@pytest.mark.parametrize(
    ("columns", "way"),
    [("1: 4H 3C | 2: 9H", "3C-F"), ("1: 4H 3C 2D | 2: 3S", "2D-2 3C-F")],
    ids=["showing", "covered"],
)
def test_a_game_is_not_stuck_while_a_card_that_was_brought_down_can_go_back(columns, way, scoring):
    text = f"{columns} | 3: 9D | 4: KC | {WALL} | home: 2C"
    board = replace(position(text, passes=1, scoring=scoring), stock=())
    brought_down = {Card.parse("3C")}
    found = offers(Knowledge.of(board), brought_down)
    assert not found.stuck
    assert format_line(found.featured[0]).startswith(way)
    assert rule_of_thumb(Knowledge.of(board), brought_down) == parse_line(way)[:1]


def test_swapping_a_card_that_was_brought_down_for_its_twin_gains_nothing_and_is_stuck():
    text = f"1: 4H 3C 2D | 2: 4D | 3: 9D | 4: KC | {WALL} | home: 2C 3S"
    board = replace(position(text, passes=1), stock=())
    assert offers(Knowledge.of(board), {Card.parse("3C"), Card.parse("3S")}).stuck


def test_a_dead_end_with_thousands_of_rearrangements_is_known_to_be_stuck():
    line = parse_line(
        "8C-3 4C-2 2S-5 AC-F 9C-6 3H-2 5D-7 4S-7 QS-1 8D-6 D D D AS-F 2S-F D D D 7S-6 5H-5 KH-2 "
        "7D-3 6C-3 3D-3 KS-4 D AH-F JH-1 D 2C-F 6D-6 D D 6H-7 D 5S-6 D 3S-F 5C-7 TS-1 9H-1 D AD-F "
        "2D-F 3D-F 4S-F D 4H-6 D D D QH-4 D JS-4 TH-4 4H-7 5S-F"
    )
    assert offers(Game(dealt(64, 3)).play(line).knowledge()).stuck


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_offers_cover_every_legal_move_need_no_unseen_card_and_leave_no_false_dead_end(rules):
    dead_ends = 0
    for game, found in games_at_random(rules, range(1, 7)):
        board, lines = game.board, found.featured + found.others + found.pointless
        singles = {line[0] for line in lines if len(line) == 1}
        assert singles == set(board.legal_moves()) - {DRAW}
        for line in lines:
            check_seen(game, line)
            assert len(line) - line.count(DRAW) <= LONGEST_CHAIN
            assert board.play_all(line[:-1]).down == board.down, "it ends at its first turn-up"
        if found.stuck:
            dead_ends += 1
            assert not makes_progress_somehow(board, game.brought_down())
        elif not board.won:
            assert found.featured or found.worth_drawing
    assert dead_ends


def test_whenever_a_way_forward_is_claimed_it_is_legal_and_gets_somewhere():
    for game, _ in games_at_random(RULE_SETS[3], range(7, 13)):
        board = game.board
        after = board.play_all(way_forward(board))
        gained = (
            after.down != board.down
            or len(after.stock + after.waste) < len(board.stock + board.waste)
            or any(now > before for now, before in zip(after.home, board.home, strict=True))
        )
        assert gained == bool(way_forward(board))


def makes_progress_somehow(start, brought_down):
    """Plain search over whole positions, draws included."""
    todo, seen = [start], set()
    while todo and len(seen) < 1500:
        board = todo.pop()
        for move in board.legal_moves():
            after = board.play(move)
            new_at_home = move.to == HOME and move.card.rank > start.home[move.card.suit]
            if (
                after.down != start.down
                or len(after.stock + after.waste) < len(start.stock + start.waste)
                or (new_at_home and move.card not in brought_down)
            ):
                return True
            if (key := (frozenset(after.up), after.waste)) not in seen:
                seen.add(key)
                todo.append(after)
    return False
