"""Naming a database's failure from its result code, never from its text."""

from __future__ import annotations

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from bot.domain.errors import StorageError
from engine.messages import Code, later


class Fault(Code):
    LOCKED = later("The database is locked by another program.")
    FULL = later("The database is full.")
    READ_ONLY = later("The database is read-only.")
    DAMAGED = later("The database is damaged, or not a database.")
    BAD_DISK = later("The database is not writable (disk full or failing).")
    BAD_PLACE = later("The database is not in a place that can be opened.")
    BAD_LOGIN = later("The database is refusing this user or password.")
    MISSING = later("The database is missing.")
    TOO_BUSY = later("The database is too busy.")
    RESTARTING = later("The database is restarting.")
    OUT_OF_REACH = later("The database is out of reach.")
    OTHER = later("The database is failing.")


DISCONNECTED = (Fault.RESTARTING, Fault.OUT_OF_REACH)
"""After one of these, a write may have taken effect though its answer never came."""

_SQLITE = {
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_PERM: Fault.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_IOERR: Fault.BAD_DISK,
    sqlite3.SQLITE_CANTOPEN: Fault.BAD_PLACE,
}
# A whole SQLSTATE, or the two characters of its class.
_POSTGRESQL = {
    "55P03": Fault.LOCKED,  # lock_not_available
    "40P01": Fault.LOCKED,  # deadlock_detected
    "53100": Fault.FULL,  # disk_full
    "25006": Fault.READ_ONLY,  # read_only_sql_transaction
    "42501": Fault.READ_ONLY,  # insufficient_privilege
    "XX001": Fault.DAMAGED,  # data_corrupted
    "XX002": Fault.DAMAGED,  # index_corrupted
    "58030": Fault.BAD_DISK,  # io_error
    "28": Fault.BAD_LOGIN,
    "3D000": Fault.MISSING,  # invalid_catalog_name
    "53300": Fault.TOO_BUSY,  # too_many_connections
    "57P01": Fault.RESTARTING,  # admin_shutdown
    "57P02": Fault.RESTARTING,  # crash_shutdown
    "57P03": Fault.RESTARTING,  # cannot_connect_now
    "08": Fault.OUT_OF_REACH,
}
_FILE_SYSTEM = {
    errno.ENOSPC: Fault.FULL,
    errno.EACCES: Fault.READ_ONLY,
    errno.EROFS: Fault.READ_ONLY,
    errno.ENOTDIR: Fault.BAD_PLACE,
    errno.EEXIST: Fault.BAD_PLACE,
}


def fault_of(error: BaseException) -> Fault | None:
    """None for an error that did not come from the database."""
    if isinstance(error, sa.exc.DBAPIError) and error.orig:
        unnamed = Fault.OUT_OF_REACH if error.connection_invalidated else Fault.OTHER
        return _by_code(error.orig) or unnamed
    if isinstance(error, sa.exc.StatementError) and error.orig:  # It failed while reconnecting.
        return fault_of(error.orig) or Fault.OTHER
    if isinstance(error, OSError):
        return _FILE_SYSTEM.get(error.errno or 0, Fault.OUT_OF_REACH)
    # A driver's own errors arrive unwrapped while connecting.
    from_driver = type(error).__module__.startswith(("asyncpg", "sqlite3"))
    if from_driver or isinstance(error, sa.exc.SQLAlchemyError):
        return _by_code(error) or Fault.OTHER
    return None


@contextmanager
def as_storage_errors() -> Iterator[None]:
    """Raise the database's failures as `StorageError`, and let any other error through."""
    try:
        yield
    except Exception as error:
        if fault := fault_of(error):
            raise StorageError(fault()) from error
        raise


def _by_code(error: BaseException) -> Fault | None:
    if state := getattr(error, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # The primary code.
