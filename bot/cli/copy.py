"""`klondike copy`: from SQLite to PostgreSQL, all or nothing."""

from __future__ import annotations

from pathlib import Path

from bot.domain.errors import SetupError, StorageError
from bot.runtime.settings import database_url, sqlite_url
from bot.storage.copying import check_source, copy_rows
from bot.storage.inspection import connected


async def copy(source: str, target: str) -> dict[str, int]:
    """`source` is a path or a URL. Returns the number of rows copied from each table."""
    source_url = _url("SOURCE", source) if "://" in source else sqlite_url(Path(source))
    target_url = _url("TARGET", target) if "://" in target else ""
    if not source_url.startswith("sqlite:"):
        raise SetupError("SOURCE must be a SQLite file. `klondike backup` copies from PostgreSQL.")
    if not target_url.startswith("postgresql:"):
        raise SetupError("TARGET must be postgresql://user:password@host/name.")
    async with connected(source_url) as old, connected(target_url) as new:
        try:
            await check_source(old)
        except StorageError as error:
            raise SetupError(f"SOURCE: {error}") from None
        try:
            return await copy_rows(old, new)
        except StorageError as error:
            raise SetupError(f"Nothing was copied to TARGET. {error}") from None


def _url(name: str, text: str) -> str:
    try:
        return database_url(text)
    except ValueError as error:
        raise SetupError(f"{name}: {error}.") from None
