import gc
import logging
import os
import uuid

import pytest
import sqlalchemy as sa
from hypothesis import settings

from bot.runtime.compiling import prepare_cache

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
prepare_cache()
pytest.register_assert_rewrite("tests.bot.chat.club")

POSTGRES = os.environ.get("KLONDIKE_TEST_POSTGRES")
"""The URL of a server on which tests may create databases. Without it, SQLite alone is tested."""
DATABASES = ["sqlite", "postgres"] if POSTGRES else ["sqlite"]


def pytest_collection_finish():
    """The imports make a large heap, and scanning it again and again would slow every test."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'klondike.db'}"


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("KLONDIKE_TEST_POSTGRES is not set")
    import asyncpg

    name = f"klondike_{uuid.uuid4().hex}"
    server = await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    yield sa.make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture(params=DATABASES)
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def no_errors_logged(caplog):
    """The bot answers even when a handler fails, so only its log shows that one did."""
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
