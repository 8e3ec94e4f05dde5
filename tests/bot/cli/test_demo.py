"""The real `klondike demo` process, played in a real browser."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime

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
            url = process.stdout.readline().strip()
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
    page.get_by_role("textbox", name="Message").fill(f"/{command}")
    page.get_by_role("option", name=re.compile(f"{command}\\b")).first.click()
    page.get_by_role("button", name="Send").click()


def view_as(page, name):
    page.get_by_role("combobox", name="Viewing as").select_option(label=name)


def posts(page):
    return page.get_by_role("article").filter(has=page.get_by_role("button", name="today's deal"))


def choose(page, menu, option):
    last(page).get_by_role("combobox", name=menu).click()
    page.get_by_role("option", name=option).click()


def tables(database):
    with closing(sqlite3.connect(database)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(connection.execute(f"SELECT * FROM {name}")) for (name,) in names}


def test_two_days_of_the_demo_and_a_restart_that_changes_nothing(tmp_path):
    with demo(tmp_path / "demo.db") as page:
        expect(page.get_by_role("img", name=re.compile("Stock: 24 cards"))).to_be_visible()
        if datetime.now(UTC).hour >= 1:  # The first post redraws the page, which can lose a press.
            expect(posts(page)).to_have_count(1)
        slash(page, "solitaire table")
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Open the table").click()
        table = opened.value
        table.get_by_role("button", name="Stock. Cards left: 24.").click()
        expect(table.get_by_role("button", name="Stock. Cards left: 23.")).to_be_visible()

        slash(page, "demo next-day")
        expect(posts(page).last).to_be_visible()
        slash(page, "solitaire resign")
        expect(last(page)).to_contain_text("Game over")
        for player in ("player-one", "player-two"):
            view_as(page, player)
            slash(page, "solitaire daily")
            expect(last(page)).to_contain_text(f"{player} · Daily")
            press(page, "Draw")
            expect(last(page)).to_contain_text("Drew")

        view_as(page, "admin")
        slash(page, "solitaire-admin settings")
        choose(page, "Choose an hour", "00:00")
        expect(last(page)).to_contain_text("#solitaire at 00:00")
        press(page, "Public games")
        choose(page, "Where are games public?", "Only in chosen channels")
        choose(page, "Choose channels", "general")
        page.get_by_role("button", name="Apply").click()
        expect(last(page)).to_contain_text("In #general, threads included")
        press(page, "Champion")
        choose(page, "Choose a role", "Champion")
        expect(last(page)).to_contain_text("goes to last week's leader")
        before = posts(page).count()
        slash(page, "demo next-day")
        expect(posts(page)).to_have_count(before + 1)
        slash(page, "solitaire-admin status")
        expect(last(page)).to_contain_text("The next goes out")
    stored = tables(tmp_path / "demo.db")
    counts = {name: len(stored[name]) for name in ("games", "members", "table_sessions")}
    assert counts == {"games": 3, "members": 2, "table_sessions": 1}
    assert len(stored["standings"]) == 4, "each player's own copy, and the server's"

    with demo(tmp_path / "demo.db") as page:
        expect(page.get_by_text("This is the Klondike demo.").first).to_be_visible()
    assert tables(tmp_path / "demo.db") == stored
