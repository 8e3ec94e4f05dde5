import os

import pytest

from bot.cli import main
from bot.runtime.settings import Settings


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Keeps each test from the developer's settings, `.env` and games."""
    for name in [name for name in os.environ if name.lower() in Settings.model_fields]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def klondike(capsys):
    """Runs the command in this process, and returns its status, output and error output."""

    def run(*args):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run
