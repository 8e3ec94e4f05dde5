import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Move
from engine.formats.position_text import format_position
from engine.knowledge import Knowledge
from renderer.looks import Look, Theme
from tests.known import dealt
from tests.renderer.scenes import board_png

ROOT = Path(__file__).parents[3]


def python(*args, **environment):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    return subprocess.run([sys.executable, *args], env=environment, capture_output=True)


def test_the_version_is_printed(klondike):
    status, out, _ = klondike("--version")
    assert status == 0
    assert re.fullmatch(r"klondike (\d+\.\d+\.\d+|\(not installed\))\n", out)


def test_help_loads_none_of_the_slow_libraries():
    result = python("-X", "importtime", "-m", "bot", "--help")
    loaded = set(re.findall(r"\| +(\w+)", result.stderr.decode()))
    assert b"doctor" in result.stdout
    assert "argparse" in loaded
    assert not loaded & {"discord", "numba", "numpy", "PIL", "pydantic", "sqlalchemy"}


@pytest.mark.parametrize(
    "args", ["", "dance", "copy one", "demo --port 65536", "render 1 --draw 2"]
)
def test_a_wrong_command_line_gets_the_usage(klondike, args):
    status, _, err = klondike(*args.split())
    assert status == 2
    assert err.startswith("usage: klondike")


@pytest.mark.parametrize("command", ["run", "backup"])
def test_a_bad_setting_is_one_line_and_status_2(klondike, command):
    Path(".env").write_text("RATE_LIMIT=-1")
    said = "klondike: RATE_LIMIT: should be greater than or equal to 0.\n"
    assert klondike(command) == (2, "", said)


def test_render_draws_a_deal_after_its_moves_in_the_chosen_look(klondike):
    options = ["--moves", "as home, d", "--draw", 3, "--theme", "wine", "--four-colour"]
    assert klondike("render", 1, *options) == (0, "board.png\n", "")
    board = dealt(1, draw=3).play(Move.parse("AS-F")).play(Move.parse("D"))
    expected = board_png(Knowledge.of(board), Look(Theme.WINE, four_colour=True, seen_stock=False))
    assert Path("board.png").read_bytes() == expected


def test_render_draws_a_position(klondike):
    board = dealt(1).play(Move.parse("AS-F"))
    assert klondike("render", format_position(board), "-o", "a b.PNG")[0] == 0
    assert Path("a b.PNG").read_bytes() == board_png(Knowledge.of(board), Look(seen_stock=False))


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["0"], "Deal numbers run from 1"),
        (["seven"], "not a deal in any format"),
        (["1: AS AS"], "repeated: AS"),
        (["1", "--moves", "KH-F"], "K♥ is not showing"),
        (["1", "-o", "missing/board.png"], "cannot be written"),
        (["1", "-o", "."], "cannot be written"),
        (["1", "-o", "board.jpg"], "ends in .png"),
    ],
)
def test_render_refuses_in_one_line_and_writes_nothing(klondike, tmp_path, args, said):
    status, out, err = klondike("render", *args)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err
    assert not list(tmp_path.iterdir())


def test_a_console_without_suit_symbols_gets_letters():
    result = python("-m", "bot", "render", "1", "--moves", "KH-F", PYTHONIOENCODING="cp1252")
    assert result.returncode == 2
    assert result.stderr.startswith(b"klondike: KH is not showing")


def test_a_file_name_that_the_console_cannot_show_is_still_written():
    result = python("-m", "bot", "render", "1", "-o", "♠.png", PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stdout.strip()) == (0, rb"\u2660.png")
    assert Path("♠.png").exists()
