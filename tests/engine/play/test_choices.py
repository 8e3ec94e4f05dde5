"""No button makes a choice for the player, beyond the move that its label begins with."""

import copy
import random
from itertools import pairwise

import pytest

from engine.game import Game
from engine.knowledge import Knowledge
from engine.moves import DRAW, format_line, parse_line
from engine.play.offers import offers
from engine.play.taps import play_tap
from tests import referee
from tests.known import RULE_SETS, dealt, position
from tests.referee import is_red, rank

WALL = "5: KD | 6: KH | 7: KS"


def featured(board):
    return [format_line(line) for line in offers(Knowledge.of(board)).featured]


def test_on_deal_five_no_chain_picks_a_king_and_then_both_are_on_offer():
    game = Game(dealt(5))
    assert featured(game.board) == ["AC-F", "3D-4"]
    after = play_tap(game, parse_line("AC-F"), autoplay=True, auto_turn=True)
    assert {"KD-1", "KC-1"} <= set(featured(after.board))


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (f"1: 8S | 2: 6C | 3: 6S | 4: 4H | {WALL} | waste: 7H", {"6C-1", "6S-1"}),
        (f"1: 8S | 2: 6C | 3: 4D | 4: 4H | {WALL} | waste: 6S 7H", {"6C-1", "6S-1"}),
    ],
    ids=["twins in columns", "a twin in the waste"],
)
def test_a_chain_stops_before_twins_for_one_card_and_then_both_are_on_offer(text, choices):
    board = position(text)
    assert featured(board) == ["7H-1"]
    assert choices <= set(featured(board.play_all(parse_line("7H-1"))))


def test_a_chain_stops_before_a_card_that_could_go_home_or_to_a_column():
    board = position(f"1: 6S | 2: 5H | 3: 9D | 4: 9H | {WALL} | waste: 4H | home: 3H")
    assert featured(board) == ["4H-F", "5H-1"]
    assert featured(board.play_all(parse_line("4H-F"))) == ["5H-F", "5H-1"]


def test_a_safe_card_going_home_is_no_choice_though_a_column_would_take_it():
    board = position(f"1: 3S | 2: 2H | 3: 9D | 4: 9H | {WALL} | waste: AH")
    assert "AH-F 2H-F" in featured(board)


def test_a_way_forward_by_a_card_from_home_stops_before_twins():
    hidden = "4H AC AS AD 3D"
    board = position(f"1: 4S | 2: {hidden} / 2C | 3: 2S | 4: KC | {WALL} | home: 3H")
    assert featured(board) == ["3H-1"]


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_no_later_move_of_any_offer_decides_against_another_by_the_referees_rules(rules):
    later_moves = 0
    for number in range(1, 13):
        game, dice = Game(dealt(number, rules.draw, rules.passes)), random.Random(number)
        table = referee.Table(referee.deal(number), rules.draw, rules.passes)
        for _ in range(35):
            found = offers(game.knowledge(), game.brought_down())
            unseen = {card.code for card in game.knowledge().unseen()}
            for line in found.featured:
                for before, step, moved in later_steps(table, format_line(line).split()):
                    later_moves += 1
                    assert not decided_against(before, step, moved, unseen), (number, line)
            if not (lines := found.featured or [(DRAW,)] * game.board.can_draw):
                break
            game = play_tap(game, dice.choice(lines), autoplay=True, auto_turn=True)
            table = played(table, map(str, game.last_tap))
    assert later_moves > 50


def played(table, moves):
    table = copy.copy(table)
    table.up, table.down = list(map(list, table.up)), list(map(list, table.down))
    table.stock, table.waste, table.home = list(table.stock), list(table.waste), dict(table.home)
    for move in moves:
        table.play(move)
    return table


def later_steps(table, moves):
    """For each card move but the first: the table, its draws and itself, and the cards moved."""
    ends = [end for end, move in enumerate(moves, 1) if move != "D"]
    for start, end in pairwise(ends):
        yield played(table, moves[:start]), moves[start:end], {move[:2] for move in moves[:start]}


def options(table):
    """The draws to each legal `(card, place)`, found by going round the stock."""
    found = {}
    table, last_pass = played(table, []), table.current_pass + 1
    for draws in range(60):
        legal = table.legal_moves()
        for card, pile in (move.split("-") for move in legal if move != "D"):
            place = "home" if pile == "F" else (table.up[int(pile) - 1] or ["empty"])[-1]
            found.setdefault((card, place), draws)
        if "D" not in legal or (not table.stock and table.current_pass == last_pass):
            break
        table.play("D")
    return found


def is_worth_making(table, card, place):
    if place == "home":
        return True
    safe = all(
        rank(card) - height <= (3 if is_red(f"A{suit}") == is_red(card) else 2)
        for suit, height in table.home.items()
    )
    if table.home[card[1]] == rank(card) or (safe and table.home[card[1]] == rank(card) - 1):
        return False
    for down, up in zip(table.down, table.up, strict=True):
        if card in up[1:]:
            freed = up[up.index(card) - 1]
            return table.home[freed[1]] == rank(freed) - 1
        if card in up:
            return bool(down) or place != "empty"
    return True


def decided_against(table, step, moved, unseen):
    """The options worth taking that `step` passes over, takes away or is preferred to."""
    card, pile = step[-1].split("-")
    place = "home" if pile == "F" else (table.up[int(pile) - 1] or ["empty"])[-1]
    others = {
        option: draws
        for option, draws in options(table).items()
        if option != (card, place)
        and option[0] not in moved | unseen
        and is_worth_making(table, *option)
    }
    kings = [option for option in others if option[1] == "empty"]
    if place == "empty" and len(kings) >= table.up.count([]):
        return kings
    left = options(played(table, step)) if others else {}
    return [
        option
        for option, draws in others.items()
        if option[0] == card
        or option not in left
        or (option[0] in table.stock + table.waste and draws < len(step) - 1)
    ]
