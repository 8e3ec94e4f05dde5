"""`klondike backup`: the database as one checked SQLite file, taken while the bot runs."""

from __future__ import annotations

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.domain.errors import SetupError, StorageError
from bot.storage.copying import copy_to_file
from bot.storage.inspection import connected, name_of

_LOGS = ("-wal", "-journal")
"""SQLite would apply a leftover log to any new file that took the old one's name."""
_WORKSPACE = ".klondike-partial-"


async def back_up(url: str, place: str | Path) -> Path:
    """Write to the file `place`, or to a dated file in it if it names a folder. Returns the file.

    Missing folders are made.
    """
    try:
        file = _file_for(str(place))
        file.parent.mkdir(parents=True, exist_ok=True)
        _require_unused(file)
        _sweep(file.parent)
        # Made beside its final place, so that one rename shows it whole or not at all.
        with _workspace_in(file.parent) as workspace:
            partial = workspace / "backup.db"
            async with connected(url) as db:
                try:
                    await copy_to_file(db, partial)
                except StorageError as error:
                    # The fault may be at either end, as when the backup's disk is full.
                    both_ends = f"No backup of {name_of(db)} was written to {file}."
                    raise SetupError(f"{both_ends} {error}") from None
            _publish(partial, file)
    except (FileExistsError, NotADirectoryError):
        raise SetupError(f"{place} runs through a file, where a folder should be.") from None
    except OSError as error:
        raise SetupError(f"{place} cannot be written: {error.strerror}.") from None
    return file


def _file_for(place: str) -> Path:
    path = Path(os.path.expanduser(place))  # noqa: PTH111 (Path's own raises for an unknown ~name.)
    # `Path` drops the final slash, which is all that marks a folder yet to be made.
    if path.is_dir() or os.path.split(place)[1] in ("", ".", ".."):
        return path / f"klondike-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    return path


def _require_unused(file: Path) -> None:
    for name in (f"{file}{suffix}" for suffix in ("", *_LOGS)):
        if os.path.lexists(name):
            raise SetupError(f"{name} already exists. Choose another name for the backup.")


@contextmanager
def _workspace_in(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_WORKSPACE, dir=folder) as name, _locked(Path(name)):
        yield Path(name)


def _sweep(folder: Path) -> None:
    """Remove what killed backups left. One that is still running holds its lock."""
    for workspace in folder.glob(f"{_WORKSPACE}*"):
        with suppress(OSError):
            with _locked(workspace):
                pass
            shutil.rmtree(workspace)


@contextmanager
def _locked(workspace: Path) -> Iterator[None]:
    """SQLite's file lock works on every system, and ends with its process however that ends."""
    try:
        lock = sqlite3.connect(workspace / "lock", timeout=0, isolation_level=None)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        raise OSError(0, str(error)) from None
    with closing(lock):
        yield


def _publish(partial: Path, file: Path) -> None:
    partial.chmod(0o600)
    with partial.open("r+b") as written:
        os.fsync(written.fileno())
    _require_unused(file)
    partial.replace(file)
