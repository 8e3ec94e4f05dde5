import argparse
import io
import json
import subprocess
import sys
from itertools import count

import pytest

from bot.cli import solve
from engine import Deal, KlondikeError
from engine.deals import LAST_DEAL
from tests import referee


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        parser = argparse.ArgumentParser()
        solve.add_arguments(parser)
        assert solve.run(parser.parse_args(["--seconds", "600", *words])) == 0
        return capsys.readouterr()

    return run


def rows(output):
    return [json.loads(line) for line in output.out.splitlines()]


def test_json_has_a_line_for_each_deal_in_order(run):
    cards = str(Deal.numbered(2))
    output = run("--json", "--draw", "3", "6-7", cards.lower(), "1")
    found = rows(output)
    assert [row["deal"] for row in found] == [6, 7, cards, 1]
    assert list(found[0]) == ["deal", "verdict", "moves", "seconds", "positions"]
    assert (found[1]["verdict"], found[1]["moves"]) == ("unwinnable", [])
    assert found[2]["verdict"] == "winnable"
    assert referee.replay(cards, 3, 0, found[2]["moves"]).won
    assert output.err.splitlines()[-1].endswith("2 winnable, 2 unwinnable, 0 unknown.")


def test_text_gives_the_verdict_and_the_line(run):
    won, lost = run("1", "7").out.splitlines()
    assert won.startswith("1: winnable in ")
    assert referee.replay(referee.deal(1), 1, 0, won.split("): ")[1].split()).won
    assert lost.startswith("7: unwinnable (")


def test_passes_and_shortening_reach_the_solver(run):
    [row] = rows(run("--json", "--passes", "3", "--shorten", "600", "1"))
    assert referee.replay(referee.deal(1), 1, 3, row["moves"]).won
    assert len(row["moves"]) <= 110


def test_standard_input_may_come_from_a_windows_editor(run):
    found = rows(run("--json", "-", stdin=b"\xef\xbb\xbf1\r\n\r\n  2-3 \r\n4"))
    assert [row["deal"] for row in found] == [1, 2, 3, 4]


def test_a_long_run_shows_progress(run, monkeypatch):
    ticks = count()
    monkeypatch.setattr("bot.cli.solve.monotonic", lambda: next(ticks))
    assert "So far, 2 deals in 2.0 s" in run("1-3").err


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        (["0"], b"", "Deal numbers run from 1"),
        ([f"1-{LAST_DEAL + 1}"], b"", "Deal numbers run from 1"),
        (["5-3"], b"", "lower number"),
        (["1", "seven"], b"", "'seven'"),
        (["2S" * 52], b"", "repeated: 2S"),
        (["--draw", "2", "1"], b"", "--draw is 1 or 3"),
        (["--passes", "2", "1"], b"", "--passes is 1, 3 or 0"),
        (["--seconds", "nan", "1"], b"", "--seconds"),
        (["--seconds", "0", "1"], b"", "--seconds"),
        (["--shorten", "-1", "1"], b"", "--shorten"),
        (["-"], b"\n", "no deals"),
        (["-"], b"\n\x80\n", "line 2"),
        (["-"], "1".encode("utf-16"), "UTF-16"),
        (["-"], b"1" * 5000, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line_that_names_the_cause(run, capsys, words, stdin, cause):
    with pytest.raises(KlondikeError, match=cause) as refusal:
        run(*words, stdin=stdin)
    assert "\n" not in str(refusal.value)
    assert not capsys.readouterr().out


def test_an_endless_range_starts_at_once_and_ends_quietly_when_the_pipe_closes():
    code = "import sys; from bot.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "solve", f"1-{LAST_DEAL}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().startswith(b"1: winnable")
            process.stdout.close()
            assert process.wait(timeout=120) == 141
        finally:
            process.kill()
        assert b"Error" not in process.stderr.read()
