"""Deals and positions from arguments, files and standard input, for solve, coach and render."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.reading import DealReader
from engine import KlondikeError, Rules
from engine.formats.position_text import format_position
from engine.knowledge import Knowledge
from tests.engine.formats.test_reading import DEAL, MIDDLE, SAMPLES, with_symbols
from tests.known import dealt

ROOT = Path(__file__).parents[3]
ON_LINES = format_position(MIDDLE).replace(" | ", "\n") + "\n"
EVERY_KIND = "".join(
    [
        "# A list\n1\n2-3\n",
        *(SAMPLES[name] for name in ("digits", "pysol", "piles", "solvitaire")),
        json.dumps(json.loads(SAMPLES["solvitaire"]), indent=2) + "\n",
        *(ON_LINES, ON_LINES, "\n", with_symbols(format_position(MIDDLE)), "\n", ON_LINES, "4"),
    ]
)


@pytest.fixture
def typed(monkeypatch):
    def typed(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), newline="\n"))

    return typed


def names(*arguments):
    return [layout.name for layout in DealReader(Rules(), None).arguments(arguments)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_list_may_mix_every_format_with_any_line_ends(typed, line_end):
    text = EVERY_KIND.replace("\n", line_end)
    Path("deals.txt").write_bytes(text.encode("utf-16"))
    typed(text.encode("utf-8-sig"))
    expected = [1, 2, 3, *[DEAL] * 5, *[format_position(MIDDLE)] * 4, 4]
    assert names("-") == names("deals.txt") == expected


VERDICT = "\nMinimal solution in 112 moves. Took 840 ms.\n" + "5H F5 DR2 WC 41-2 NEW " * 9 + "\n"
OUTPUTS = {
    "Klondike-Solver": f"{SAMPLES['piles']}Minimum Moves Needed: 88\n{VERDICT}",
    "Klondike-Solver as PySol": "Foundations: H-0 C-0 D-0 S-0\n"
    + SAMPLES["pysol"].replace(": ", ": ==> ").replace("2H\n", "2H <==\n").replace("\n", "\n: ", 7)
    + "\nImpossible. Max cards in foundation 9 at 40 moves. Took 3 ms.\n",
    "MinimalKlondike": f"Deal: {SAMPLES['digits']}\n"
    "  A        B  C  D  E\n\n  F  G  H  I  J  K  L\n+4D 8S AC QD 6C 3D TH\n   +TC JH 9H JD 5S 8C\n"
    "\n 2D KH 3C 8D 4H 7C 4C\n\nMoves: LD @@AK \n\n"
    "(Deal State: Minimal Foundation: 52 Moves: 112 Rounds: 2 Took: 00:00:01.5)\nDone 00:00:01.6\n",
}


@pytest.mark.parametrize("program", OUTPUTS)
def test_a_solvers_whole_output_gives_its_deals(typed, program):
    Path("one.txt").write_text(OUTPUTS[program])
    typed(f"{OUTPUTS[program]}7\n{OUTPUTS[program]}".encode())
    assert names(OUTPUTS[program], "one.txt", "-") == [DEAL, DEAL, DEAL, 7, DEAL]


def test_a_comment_may_begin_with_a_number():
    Path("deals.txt").write_text("#3 = my best try\n#4\n#5th\n6 # Hard\n7-8 // Easy\n")
    assert names("deals.txt") == [4, 6, 7, 8]


def test_a_huge_line_is_refused_before_it_is_read_as_cards():
    Path("deal.txt").write_text("1\n" + "4D " * 1_000_000)
    with pytest.raises(KlondikeError, match="line 2: The line is too long"):
        names("deal.txt")


def test_blank_lines_count_only_towards_a_lines_number():
    Path("wrapped.txt").write_text(SAMPLES["digits"].replace("122", "122" + "\n" * 100_000, 1))
    Path("fault.txt").write_text("1" + "\n" * 100_000 + "hello")
    assert names("wrapped.txt") == [DEAL]
    with pytest.raises(KlondikeError, match="line 100001: "):
        names("fault.txt")


def test_a_file_may_wrap_one_deal_over_lines():
    Path("deal").write_text(f"```\n{SAMPLES['digits'][:78]}\n{SAMPLES['digits'][78:]}```\n")
    Path("rows").write_text(SAMPLES["rows"].replace(" ", "\n"))
    assert names("deal") == [DEAL]
    with pytest.raises(KlondikeError, match="--format"):
        names("rows")


def test_a_number_is_a_deal_even_if_a_file_has_its_name():
    Path("1").write_text("2")
    assert names("1", "./1") == [1, 2]


def test_a_fault_in_a_list_names_the_file_and_the_line(klondike):
    Path("deals.txt").write_text("1\n\n" + SAMPLES["pysol"].replace("<8S>", "<4D>"))
    status, _, err = klondike("solve", "deals.txt")
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith("klondike: deals.txt, line 3: ")
    assert "repeated: 4D; missing: 8S" in err


@pytest.mark.parametrize("command", ["solve", "coach", "render"])
@pytest.mark.parametrize(
    ("argument", "said"),
    [
        (SAMPLES["rows"], "--format rows"),
        ("missing.txt", "missing.txt cannot be read"),
        (".", ". cannot be read"),
    ],
    ids=["two deals", "no file", "a folder"],
)
def test_each_command_refuses_in_one_line(klondike, command, argument, said):
    status, out, err = klondike(command, argument)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_solve_takes_a_position_but_not_its_blanks(klondike):
    status, out, _ = klondike("solve", "--json", "--seconds", 600, with_symbols(ON_LINES))
    assert (status, json.loads(out)["verdict"]) == (0, "winnable")
    assert json.loads(out)["deal"] == format_position(MIDDLE)
    assert "klondike coach" in klondike("solve", SAMPLES["phone"])[2]


def test_render_draws_the_same_picture_from_every_source(klondike, typed):
    def picture(*arguments):
        assert klondike("render", *arguments)[0] == 0
        return Path("board.png").read_bytes()

    Path("deal.json").write_text(SAMPLES["solvitaire"])
    typed(SAMPLES["phone"].encode())
    assert picture(1) == picture("deal.json") == picture("-")
    assert picture(1) == picture("--format", "rows", SAMPLES["rows"])
    assert picture(1, "--moves", "d2") == picture(SAMPLES["phone"], "--moves", "d2")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["1-2"], "more than one deal"),
        ([SAMPLES["phone"], "--moves", "as"], "turn up a card that is ??"),
        ([format_position(Knowledge.of(dealt(1))), "--moves", "d, w"], "a card that is ??"),
    ],
    ids=["two deals", "a column's blank", "the stock's blank"],
)
def test_render_does_not_make_a_picture_up(klondike, arguments, said):
    status, _, err = klondike("render", *arguments)
    assert (status, said in err) == (2, True)
    assert not Path("board.png").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_clear_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "bot", "solve", "1"]
        result = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr.splitlines()[-1].startswith("klondike: Standard output cannot be written")
    assert "Error" not in result.stderr
