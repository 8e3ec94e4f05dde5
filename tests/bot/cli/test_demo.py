"""The real `klondike demo` process, played in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium")
expect.set_options(timeout=90_000)


@contextmanager
def demo(database):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--database", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with sync_playwright() as playwright:
                offline = ["--disable-background-networking", "--disable-component-update"]
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=offline)
                page = browser.new_page(viewport={"width": 390, "height": 900})
                page.set_default_timeout(90_000)
                page.goto(url)
                yield page
        finally:
            process.terminate()
    assert process.returncode == 0


def last(page):
    return page.get_by_role("article").last


def press(page, label):
    last(page).get_by_role("button", name=label, exact=True).click()


def slash(page, command):
    page.get_by_role("textbox", name="Message").fill(f"/solitaire {command}")
    page.get_by_role("option", name=re.compile(f"solitaire {command}\\b")).first.click()
    page.get_by_role("button", name="Send").click()


def test_the_demo_deals_a_game_and_both_players_meet_on_the_dailys_board(tmp_path):
    with demo(tmp_path / "demo.db") as page:
        expect(last(page).get_by_role("img", name=re.compile("Stock: 24 cards"))).to_be_visible()
        press(page, "Draw")
        expect(last(page).get_by_role("img", name=re.compile("Stock: 23 cards"))).to_be_visible()
        for player in ("player-one", "player-two"):
            page.get_by_role("combobox", name="Viewing as").select_option(label=player)
            slash(page, "daily")
            expect(last(page)).to_contain_text(f"{player} · Daily")
            press(page, "Draw")
            expect(last(page)).to_contain_text("Drew")
        slash(page, "leaderboard")
        expect(last(page)).to_contain_text("player-two (you)")
        expect(last(page)).to_contain_text("player-one")
    with demo(tmp_path / "demo.db") as page:
        expect(last(page)).to_contain_text(re.compile("Moves [1-9]"))
