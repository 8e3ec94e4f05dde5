"""`klondike backup`: the database as one checked SQLite file, taken while the bot runs."""

from __future__ import annotations

import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bot.domain.errors import SetupError, StorageError
from bot.storage.copying import copy_to_file
from bot.storage.inspection import connected, name_of

_LOGS = ("-wal", "-journal")
"""SQLite would apply a leftover log to any new file that took the old one's name."""


async def back_up(url: str, place: Path) -> Path:
    """Write to the file `place`, or to a dated file in it if it is a folder. Returns the file."""
    try:
        file = _choose(place)
        # Made beside its final place, so that one rename shows it whole or not at all.
        with tempfile.TemporaryDirectory(prefix=".klondike-partial-", dir=file.parent) as folder:
            partial = Path(folder, "backup.db")
            async with connected(url) as db:
                try:
                    await copy_to_file(db, partial)
                except StorageError as error:
                    # The fault may be at either end, as when the backup's disk is full.
                    ends = f"No backup of {name_of(db)} was written to {file}."
                    raise SetupError(f"{ends} {error}") from None
            _publish(partial, file)
    except OSError as error:
        raise SetupError(f"{place} cannot be written: {error.strerror}.") from None
    return file


def _choose(place: Path) -> Path:
    file = place / f"klondike-{datetime.now(UTC):%Y%m%d-%H%M%S}.db" if place.is_dir() else place
    for taken in (f"{file}{suffix}" for suffix in ("", *_LOGS)):
        if os.path.lexists(taken):
            raise SetupError(f"{taken} already exists. Choose another name for the backup.")
    return file


def _publish(partial: Path, file: Path) -> None:
    partial.chmod(0o600)
    with partial.open("r+b") as written:
        os.fsync(written.fileno())
    file.touch(0o600, exist_ok=False)  # A rename alone would replace a file made meanwhile.
    partial.replace(file)
