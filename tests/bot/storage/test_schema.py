from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.domain.errors import Conflict, UnreadableGame
from bot.domain.records import Options
from bot.services.account import stats, visitors
from bot.services.game import dealing
from bot.storage import games, schema
from engine.moves import DRAW
from tests.bot.world import current, deal, make, visitor

ADA = visitor(2**62, guild=2**62 + 1, name="Ada'); DROP TABLE games;-- 🃏")


async def test_the_migrations_build_the_schema_that_the_code_expects(app):
    async with app.db.read() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )
    assert differences == []


async def test_a_game_and_its_player_come_back_as_they_were_saved(app):
    await deal(app, ADA, difficulty="easy", private=True)
    record = await make(app, ADA, [DRAW] * 3)
    player, loaded = await visitors.find_with_game(app, ADA)
    assert (player.name, player.options.difficulty, loaded) == (ADA.name, "easy", record)


async def test_a_save_against_an_old_revision_is_refused(app):
    old = await deal(app, ADA, 1)
    saved = await make(app, ADA, [DRAW])
    with pytest.raises(Conflict):
        async with app.db.write() as connection:
            await games.save(connection, replace(old, helped=True))
    assert (await current(app, ADA)) == saved


async def test_a_failed_transaction_leaves_nothing_behind(app):
    record = await deal(app, ADA, 1)
    with pytest.raises(Conflict):
        async with app.db.transaction() as connection:
            await games.save(connection, replace(record, helped=True))
            await games.save(connection, record)
    assert (await current(app, ADA)) == record


@pytest.mark.parametrize("damage", [{"log": "0 D:"}, {"position": ""}, {"kind": "?"}, {"draw": 2}])
async def test_a_damaged_game_is_reported_and_kept_and_its_owner_can_go_on(app, damage):
    damaged = await deal(app, ADA, 1)
    await make(app, ADA, [DRAW])
    row = schema.games.select().where(schema.games.c.id == damaged.id)
    async with app.db.write() as connection:
        await connection.execute(schema.games.update().values(damage))
        before = (await connection.execute(row)).one()
    with pytest.raises(UnreadableGame):
        await visitors.find_with_game(app, ADA)
    await dealing.new_game(app, ADA, Options(), 2)
    assert (await current(app, ADA)).number == 2
    assert (await stats.read(app, ADA.id, ADA.id)).totals == []
    async with app.db.read() as connection:
        assert (await connection.execute(row)).one() == before
