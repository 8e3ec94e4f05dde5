"""`scripts/run` and `scripts/setup`, on machines made of stand-in programs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the scripts are for a POSIX shell")
ROOT = Path(__file__).parents[1]

PYTHON = """#!{real}
import pathlib, shutil, sys
if sys.argv[1] == "-c":
    if "version_info" in sys.argv[2]:
        sys.version_info = (3, {minor})
    exec(sys.argv[2])
else:
    pathlib.Path(".venv/bin").mkdir(parents=True)
    shutil.copy(sys.argv[0], ".venv/bin/python")
    for name in ("pip", "klondike"):
        shutil.copy("bin/last-argument", f".venv/bin/{{name}}")
    print("venv 3.{minor}")
"""


@pytest.fixture
def run(tmp_path):
    """Returns the status, the venv, installs and command in order, and the complaint if any."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "cat", "cksum", "dirname"):
        (programs / name).symlink_to(shutil.which(name))

    def add(name, text):
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)

    def run(pythons, machine="Linux x86_64", **settings):
        add("uname", f"#!/bin/sh\necho {machine}")
        add("last-argument", '#!/bin/sh\nfor last; do :; done; echo "$last"')
        for name, minor in pythons.items():
            add(name, PYTHON.format(real=sys.executable, minor=minor))
        environment = {"PATH": str(programs), "PYTHONPATH": str(ROOT)} | settings
        script = tmp_path / "scripts/run"
        done = subprocess.run(script, env=environment, capture_output=True, text=True)
        steps = [line for line in done.stdout.splitlines() if len(line) < 20]
        return done.returncode, steps, done.stderr

    return run


@pytest.mark.parametrize(
    ("settings", "steps"),
    [
        ({}, [".", ".[demo]", "demo"]),
        ({"DISCORD_TOKEN": "t"}, [".", "run"]),
        ({"DISCORD_TOKEN": "t", "DATABASE_URL": "postgres://db/g"}, [".", ".[postgres]", "run"]),
    ],
)
def test_only_what_will_be_used_is_installed(run, settings, steps):
    assert run({"python3": 12}, **settings)[:2] == (0, ["venv 3.12", *steps])


@pytest.mark.parametrize(
    ("pythons", "machine", "chosen"),
    [
        ({"python3": 15, "python3.13": 13}, "Linux x86_64", 13),
        ({"python3": 15}, "Linux x86_64", 15),
        ({"python3": 14, "python3.12": 12}, "Darwin x86_64", 12),
    ],
)
def test_a_python_that_has_every_wheel_is_chosen(run, pythons, machine, chosen):
    assert run(pythons, machine, DISCORD_TOKEN="t")[1] == [f"venv 3.{chosen}", ".", "run"]


@pytest.mark.parametrize(
    ("minor", "machine", "named"),
    [(10, "Linux aarch64", 15), (14, "Darwin x86_64", 13), (15, "Darwin arm64", 14)],
)
def test_otherwise_the_pythons_that_would_do_are_named(run, minor, machine, named):
    status, steps, complaint = run({"python3": minor}, machine)
    assert (status, "demo" in steps) == (2, False)
    assert f"Python 3.11 to 3.{named}" in complaint
