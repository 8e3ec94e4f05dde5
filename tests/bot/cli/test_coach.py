import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Card, coach
from engine.formats.position_text import format_position
from engine.knowledge import Knowledge
from tests import referee
from tests.engine.formats.test_reading import DEAL, SAMPLES
from tests.known import dealt

ROOT = Path(__file__).parents[3]


@pytest.fixture
def asked(monkeypatch):
    """The positions and budgets that reach the coach, which then takes one quick look."""
    asked, advise = [], coach.advise

    def watched(knowledge, goal, *, seconds):
        asked.append((knowledge, seconds))
        return advise(knowledge, goal, samples=4)

    monkeypatch.setattr(coach, "advise", watched)
    return asked


@pytest.mark.parametrize(
    ("goal", "added"),
    [("win", set()), ("dollars", {"expected_dollars"}), ("moves", {"expected_moves"})],
)
def test_a_goal_adds_its_figure_to_the_json(klondike, asked, goal, added):
    answer = json.loads(klondike("coach", "--json", "--goal", goal, 1)[1])
    assert set(answer) == {"odds", "moves", "options"} | added
    assert set(answer["options"][0]) == {"odds", "moves", "reason"} | added
    assert all(answer[name] == answer["options"][0][name] > 0 for name in added)


def position_of(table, seen):
    """The text that another program would send: `??` for each card not in `seen`."""

    def pile(cards):
        return " ".join(card if card in seen else "??" for card in cards)

    columns = zip(table.down, table.up, strict=True)
    fields = [f"{n}: {pile(down)} / {pile(up)}" for n, (down, up) in enumerate(columns, 1)]
    tops = (referee.RANKS[height - 1] + suit for suit, height in table.home.items() if height)
    fields += [f"stock: {pile(table.stock)}", f"waste: {pile(table.waste)}"]
    return " | ".join([*fields, f"home: {' '.join(tops)}", f"pass: {table.current_pass}"])


def on_show(table):
    return {card for pile in (*table.up, table.waste) for card in pile}


def play_through(process, table):
    """Follow the coach until it has no more to say. Each line but a win must end in a new card."""
    seen = on_show(table)
    while True:
        print(position_of(table, seen), file=process.stdin, flush=True)
        answer = json.loads(process.stdout.readline())
        if not answer["moves"]:
            return answer
        for move in answer["moves"]:
            assert on_show(table) <= seen
            table.play(move)
        assert table.won or not on_show(table) <= seen
        seen |= on_show(table)


def test_another_program_can_play_a_game_a_line_at_a_time():
    command = [sys.executable, "-m", "bot", "coach", "--json", "--seconds", "0.01", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            table = referee.Table(DEAL, 1)
            assert play_through(process, table) == {"odds": table.won, "moves": [], "options": []}
            process.stdin.close()
            assert process.wait(timeout=120) == 0
        finally:
            process.kill()


def test_a_whole_deal_is_coached_as_its_player_sees_it(klondike, asked):
    blanked = format_position(Knowledge.of(dealt(1)))
    whole = [1, DEAL, SAMPLES["pysol"], SAMPLES["solvitaire"], format_position(dealt(1))]
    options = ["--json", "--draw", 3, "--passes", 3, "--seconds", 2]
    status, out, _ = klondike("coach", *options, *whole, blanked)
    assert asked == [(Knowledge.of(dealt(1, draw=3, passes=3)), 2)] * 6
    assert (status, len(set(out.splitlines()))) == (0, 1)


def test_a_stock_that_a_person_lists_counts_as_seen(klondike, asked):
    assert klondike("coach", SAMPLES["phone"])[0] == 0
    assert asked[0][0].stock[0] == Card.parse("2D")


def test_json_gives_the_odds_the_line_and_each_option(klondike, asked):
    answer = json.loads(klondike("coach", "--json", 1)[1])
    assert list(answer) == ["odds", "moves", "options"]
    best = answer["options"][0]
    assert list(best) == ["odds", "moves", "reason"]
    assert 0 < answer["odds"] == best["odds"] <= 1
    assert answer["moves"][: len(best["moves"])] == best["moves"]
    for option in answer["options"]:
        referee.replay(DEAL, 1, 0, option["moves"])


def test_text_gives_the_line_or_says_that_there_is_none(klondike, asked):
    sure, won = "1: KS | home: KC KD KH QS", "home: KC KD KH KS"
    lost = format_position(dealt(7)).replace("pass: 1", "pass: 2")  # With every card seen.
    lines = klondike("coach", sure, won, lost)[1]
    assert lines.endswith("\nI see no way to win.\n")
    assert "100% to win: KS-F\n  100%  KS-F: " in lines
    assert "\nAlready won.\n" in lines


@pytest.mark.parametrize("options", ["--seconds 0", "--seconds nan", "--draw 2", "--passes 2"])
def test_a_bad_option_is_named(klondike, options):
    status, _, err = klondike("coach", *options.split(), 1)
    assert (status, err.split()[1]) == (2, options.split()[0])
