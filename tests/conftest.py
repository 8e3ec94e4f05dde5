import gc
import logging
import os
import uuid

import pytest
import sqlalchemy as sa
from hypothesis import settings

from bot.runtime.compiling import prepare_cache
from bot.storage.database import Database

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
prepare_cache()
pytest.register_assert_rewrite("tests.bot.chat.club")

POSTGRES = os.environ.get("KLONDIKE_TEST_POSTGRES")
"""The URL of a server on which tests may create databases. Without it, SQLite alone is tested."""
DATABASES = ["sqlite", "postgres"] if POSTGRES else ["sqlite"]
_templates_made = set()


def pytest_collection_finish():
    """The imports make a large heap, and scanning it again and again would slow every test."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'klondike.db'}"


@pytest.fixture
async def postgres_url(request):
    """An empty database or, for a test that opens the `app`, a copy of one with its tables."""
    if not POSTGRES:
        pytest.skip("KLONDIKE_TEST_POSTGRES is not set")
    import asyncpg

    name = f"klondike_{uuid.uuid4().hex}"
    server = await asyncpg.connect(POSTGRES)
    template = await _migrated(server) if "app" in request.fixturenames else "template1"
    await server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield _url_of(name)
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


def _url_of(name):
    return sa.make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)


async def _migrated(server):
    """The name of this process's template. Copying it is quicker than running the migrations."""
    name = f"klondike_template_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
    if name not in _templates_made:
        await server.execute(f"DROP DATABASE IF EXISTS {name}")
        await server.execute(f"CREATE DATABASE {name}")
        database = Database(_url_of(name))
        await database.open()
        await database.close()
        _templates_made.add(name)
    return name


@pytest.fixture(params=DATABASES)
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def no_errors_logged(caplog):
    """The bot answers even when a handler fails, so only its log shows that one did."""
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
