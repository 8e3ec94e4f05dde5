import re
import shlex
from datetime import date
from pathlib import Path

import pytest

from bot.chat.client import Client
from bot.chat.social.dates import read_date
from bot.cli import main
from bot.domain.achievements import ACHIEVEMENTS
from bot.services.app import App
from bot.storage.database import Database
from engine.notation.grammar import read_steps
from engine.notation.vocabulary import ENGLISH

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_library_example_runs():
    (example,) = re.findall(r"(?s)```python\n(from engine .*?)```", read("architecture.md"))
    names = {}
    exec(example, names)
    assert names["board"].cards_home == 1


def test_the_position_example_renders(tmp_path):
    (command,) = re.findall(r"(?m)^klondike (render \".*)", read("command-line.md"))
    assert main([*shlex.split(command), "-o", str(tmp_path / "board.png")]) == 0
    (from_a_phone,) = re.findall(r"(?s)```text\n(.*?)```", read("command-line.md"))
    assert main(["render", from_a_phone, "-o", str(tmp_path / "phone.png")]) == 0


def examples(heading):
    section = read("playing.md").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")]
    return re.findall("`(.+?)`", "".join(rows))


def test_the_examples_of_typed_moves_and_dates_are_understood():
    today = date(2026, 12, 26)
    assert len([read_steps(text, ENGLISH, draw=1) for text in examples("Typed moves")]) > 20
    assert len({read_date(text, today) for text in examples("Typed dates")}) > 5


async def test_every_slash_command_and_option_is_documented(sqlite_url):
    page = read("commands.md")
    for group in Client(App(Database(sqlite_url))).tree.get_commands():
        rows = page.partition(f"| `/{group.name}` |")[2].partition("\n\n")[0].splitlines()
        for command in group.commands:
            (row,) = [r for r in rows if r[:3] == "| `" and f"`{command.name}`" in r.split("|")[1]]
            assert all(f"`{option.name}`" in row for option in command.parameters)
    assert f"the {len(ACHIEVEMENTS)} achievements" in read("daily.md")
