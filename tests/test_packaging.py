"""The project as pip installs it, away from the checkout. Nothing here reaches a package index."""

import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest
from numba.core.caching import UserProvidedCacheLocator

from bot.locales import languages
from engine.solver import warm_up

ROOT = Path(__file__).parents[1]
OPEN_A_DATABASE = """
import asyncio, bot.storage.database as storage
async def main():
    db = storage.Database("sqlite:///klondike.db")
    await db.open()
    await db.close()
asyncio.run(main())
print(storage.__file__)
"""
SPEAK_EACH_LANGUAGE = """
import bot.locales
print(*bot.locales.languages(), bot.locales.reader_for("de").catalogue.gettext("Hint"))
"""
USE_ONE_COMPILED_FUNCTION = """
import bot.runtime.compiling
bot.runtime.compiling.prepare_cache()
import numpy
from engine.solver import copy_entries
copy_entries(numpy.zeros(1, numpy.int64), numpy.zeros(1, numpy.int64))
print(sum(copy_entries.stats.cache_hits.values()))
"""


@dataclass
class Install:
    home: Path

    def path(self, kind):
        return Path(sysconfig.get_path(kind, "venv", {"base": self.home}))

    def run(self, program, *args, **settings):
        unset = ("PYTHONPATH", "NUMBA_CACHE_DIR")
        environment = {k: v for k, v in os.environ.items() if k not in unset} | settings
        command = [self.path("scripts") / program, *args]
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def files(self):
        return {file for file in self.home.rglob("*") if file.suffix != ".pyc" and file.is_file()}

    def allow_writing(self, allowed):
        for path in self.path("purelib").rglob("*"):
            path.chmod(path.stat().st_mode & ~0o222 | (stat.S_IWUSR if allowed else 0))


def source(kind, folder):
    if kind == "git":
        if not (ROOT / ".git").exists() or not shutil.which("git"):
            pytest.skip("this is not a git checkout")
        return f"git+{ROOT.as_uri()}"
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(params=["wheel", "git"])
def install(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # From the checkout, Python would import that instead.
    install, package = Install(tmp_path / "venv"), source(request.param, tmp_path)
    venv.create(install.home, symlinks=os.name != "nt")
    # This lends it our libraries but not our own .pth files, one of which leads to the checkout.
    (install.path("purelib") / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    install.run("python", "-m", "pip", "install", "--no-cache-dir", *offline, package)
    install.allow_writing(False)
    yield install
    install.allow_writing(True)


def lend_compiled_solver(install, cache):
    """Spares a compilation. numba compiles after all if the sources differ, or this misses."""
    warm_up()
    folder = UserProvidedCacheLocator.get_suitable_cache_subpath
    ours = Path(os.environ["NUMBA_CACHE_DIR"], folder(ROOT / "engine/solver/any.py"))
    theirs = cache / folder(install.path("purelib") / "engine/solver/any.py")
    shutil.copytree(ours, theirs, ignore=shutil.ignore_patterns("*.tmp.*"))


def test_an_install_renders_migrates_and_solves_without_writing_to_itself(install, tmp_path):
    before, cache = install.files(), tmp_path / "cache"
    assert install.run("klondike", "render", "1") == "board.png\n"
    assert Path("board.png").read_bytes().startswith(b"\x89PNG")
    assert install.run("python", "-c", OPEN_A_DATABASE).startswith(str(install.home))
    page = Path("bot/table/page")
    shipped = {file.name for file in (install.path("purelib") / page).iterdir()}
    assert shipped == {file.name for file in (ROOT / page).iterdir()}
    assert install.run("python", "-c", SPEAK_EACH_LANGUAGE).split() == [*languages(), "Tipp"]
    lend_compiled_solver(install, cache)
    solved = install.run("klondike", "solve", "1", "--seconds", "60", NUMBA_CACHE_DIR=str(cache))
    assert solved.startswith("1: winnable")
    assert install.files() == before


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache only on Linux")
@pytest.mark.parametrize("install", ["wheel"], indirect=True)
def test_a_read_only_install_keeps_compiled_code_in_the_users_cache(install, tmp_path):
    before, cache = install.files(), {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    hits = [install.run("python", "-c", USE_ONE_COMPILED_FUNCTION, **cache) for _ in range(2)]
    assert hits == ["0\n", "1\n"]
    assert list((tmp_path / "cache" / "klondike").rglob("*.nbc"))
    assert install.files() == before
