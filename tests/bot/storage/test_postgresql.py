"""A PostgreSQL server whose connections are cut at the worst moments."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

import pytest
import sqlalchemy as sa

from bot.domain import actions
from bot.domain.errors import StorageError
from bot.services.account import stats
from bot.services.app import App
from bot.services.game import play, saving
from bot.services.game.access import Access
from bot.services.game.change import Change
from bot.storage import notes, postgresql
from bot.storage.database import Database
from bot.storage.faults import Fault
from engine.errors import code_of
from engine.moves import DRAW, format_line
from tests.bot.world import WIN, current, deal, visitor

ADA = visitor(1)
BACKEND_KEY = re.compile(rb"(K\0\0\0\x0c)....", re.DOTALL)
STARTING_UP = "SFATAL\0C57P03\0Mle système de bases de données se lance\0\0".encode()


class Relay:
    """Stands between the bot and the server, and plays a restart."""

    def __init__(self, url):
        self._server_at = url.host, url.port
        self.cut_at = None
        """The next request that holds these bytes is the connection's last."""
        self.loses_answer = None
        """The next answer that holds these bytes never arrives, and its connection is cut."""
        self.refusals = 0
        """How many more log-ins to answer with "starting up"."""
        self.is_pooler = False
        """Whether it greets clients with a process id of its own, as a pooler does."""
        self.requests = b""

    async def serve(self, reader, writer):
        with suppress(ConnectionError):
            if self.refusals:
                await self._refuse(reader, writer)
            else:
                await self._pass_on(reader, writer)
        writer.close()

    async def _refuse(self, reader, writer):
        self.refusals -= 1
        await reader.read(1000)
        writer.write(b"E" + (len(STARTING_UP) + 4).to_bytes(4) + STARTING_UP)
        await writer.drain()

    async def _pass_on(self, reader, writer):
        answers, server = await asyncio.open_connection(*self._server_at)

        async def pass_back():
            while data := await answers.read(65536):
                if self.loses_answer and self.loses_answer in data:
                    self.loses_answer, self.refusals = None, 2
                    break
                writer.write(BACKEND_KEY.sub(rb"\1fake", data) if self.is_pooler else data)
            writer.close()

        passing_back = asyncio.create_task(pass_back())
        while data := await reader.read(65536):
            self.requests += data
            if self.cut_at and self.cut_at in data:
                self.cut_at, self.refusals = None, 2
                break
            server.write(data)
        passing_back.cancel()
        server.close()


@pytest.fixture
def relay(postgres_url):
    return Relay(sa.make_url(postgres_url))


@pytest.fixture
async def db(postgres_url, relay):
    async with opened(postgres_url, relay) as db:
        yield db


@pytest.fixture
async def app(db, clock):
    return App(db, clock=clock)


@asynccontextmanager
async def opened(postgres_url, relay):
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as listener:
        relay.listener = listener
        relay.port = port = listener.sockets[0].getsockname()[1]
        url = sa.make_url(postgres_url).set(host="127.0.0.1", port=port, query={"ssl": "disable"})
        db = Database(url.render_as_string(hide_password=False))
        await db.open()
        yield db
        await db.close()


async def win(db):
    async with db.transaction() as connection:
        await notes.save(connection, "game", "won")


async def stored(db):
    async with db.read() as connection:
        return await notes.get(connection, "game")


async def test_a_move_whose_answer_was_lost_is_shown_and_made_once(app, relay):
    await deal(app, ADA, 1)
    relay.loses_answer = b"UPDATE 1"
    result = await play.act(app, ADA, actions.Play((DRAW,)))
    assert relay.loses_answer is None
    assert (result.game.revision, result.game.last_tap[0]) == (1, DRAW)
    assert (await current(app, ADA)).revision == 1


async def test_a_win_whose_answer_was_lost_is_shown_and_counted_once(app, relay):
    await deal(app, ADA, 1)
    relay.loses_answer = b"COMMIT"
    result = await play.act(app, ADA, actions.Typed(format_line(WIN)))
    assert relay.loses_answer is None
    assert result.just_ended and result.game.won and "first_win" in result.game.earned
    [totals] = (await stats.read(app, ADA.id, ADA.id)).totals
    assert (totals.played, totals.won) == (1, 1)


@pytest.mark.parametrize("action", [actions.Play((DRAW,)), actions.Resign()])
async def test_a_save_that_never_arrived_is_reported_and_changes_nothing(app, relay, action):
    before = await deal(app, ADA, 1)
    relay.cut_at = b"UPDATE games"
    with pytest.raises(StorageError):
        await play.act(app, ADA, action)
    assert await current(app, ADA) == before


async def test_another_requests_move_is_not_taken_for_one_that_never_arrived(app, relay):
    before = await deal(app, ADA, 1)
    player = (await play.act(app, ADA, actions.Play((DRAW,)))).player
    relay.cut_at = b"UPDATE games"
    with pytest.raises(StorageError):
        await saving.save(Access(app, ADA, player, before), Change(before, resigned=True))


@pytest.mark.parametrize("moment", [b"COMMIT", b"won"])
async def test_a_transaction_that_never_committed_is_reported(db, relay, moment):
    relay.cut_at = moment
    with pytest.raises(StorageError) as raised:
        await win(db)
    assert (code_of(raised.value), await stored(db)) == (Fault.OUT_OF_REACH, None)


@pytest.mark.parametrize("moment", [b"BEGIN", b"SELECT notes.value"])
async def test_what_can_safely_be_asked_again_outlasts_a_restart(db, relay, moment):
    relay.cut_at = moment
    await win(db)
    assert (await stored(db), relay.cut_at, relay.refusals) == ("won", None, 0)


async def test_a_query_waits_for_a_server_that_has_stopped_listening(db, relay):
    await win(db)
    relay.cut_at = b"SELECT notes.value"
    relay.listener.close()
    asking = asyncio.create_task(stored(db))
    await asyncio.sleep(0.15)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", relay.port):
        assert await asking == "won"


async def test_a_long_restart_is_named_in_any_language_and_then_recovered_from(
    db, relay, monkeypatch
):
    monkeypatch.setattr(postgresql, "RESTART_SECONDS", 0.05)
    relay.refusals = 1000
    with pytest.raises(StorageError) as raised:
        await win(db)
    assert code_of(raised.value) is Fault.RESTARTING
    relay.refusals = 0
    await win(db)


async def test_through_a_pooler_no_setting_is_sent_and_no_statement_is_named(postgres_url, relay):
    relay.is_pooler = True
    async with opened(postgres_url, relay) as db:
        await win(db)
        assert await stored(db) == "won"
    assert b"lock_timeout\0" not in relay.requests
    assert b"__asyncpg_stmt" not in relay.requests


async def test_without_a_pooler_statements_are_prepared_and_locks_time_out(db, relay):
    await stored(db)
    assert b"lock_timeout\0" in relay.requests
    assert b"__asyncpg_stmt" in relay.requests
