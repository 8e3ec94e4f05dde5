"""A game that was begun under the second release, and is won under this one."""

import shutil
import sqlite3
from contextlib import closing

from bot.storage import games
from engine.solver import solve
from tests import referee
from tests.bot.test_second_release import DATA, recorded
from tests.process.payloads import Message
from tests.process.people import Person, place, shown


async def test_a_stored_game_is_won_from_a_button_that_the_second_release_sent(discord, bot):
    first = recorded("board:.*:tap:9D-2")
    ann, game_id = Person(discord, first["player"], first["guild"]), int(first["id"].split(":")[1])

    def stored():
        return games.from_row(bot.sql("SELECT * FROM games WHERE id = ?", game_id)[0])

    def totals():
        standard = "player_id = ? AND draw = 1 AND scoring = 'standard'"
        return bot.sql(f"SELECT played, won, streak FROM totals WHERE {standard}", ann.id)[0][:]

    shutil.copy(DATA / "release-2.db", bot.file)
    played, won, streak = totals()
    with closing(sqlite3.connect(bot.file)) as db, db:  # So that each press makes one move.
        db.execute("UPDATE players SET autoplay = 0, auto_turn = 0")
    board = Message(discord.new_id(), ann.channel_id)
    cards = [Message(*row) for row in bot.sql("SELECT message_id, channel_id FROM challenges")]
    discord.messages |= {message.id: message for message in (board, *cards)}
    await bot.start()

    await shown(await ann.send_press(board, first["id"]))
    for move in solve(stored().board, seconds=30).moves:
        button = f"tap:{move}" if move.card else "draw"
        await shown(await ann.send_press(board, f"board:{game_id}:{place(board)[1]}:{button}"))
    assert "You won" in board.content
    assert await bot.stop() == 0

    record = stored()
    moves = [str(move) for move in record.game.line()]
    assert record.won
    assert moves[:5] == first["outcome"]["moves"].split()[:5]
    assert referee.replay(referee.deal(record.number), 1, 0, moves).won
    assert f"Moves {len(moves)} " in board.content
    assert totals() == (played + 1, won + 1, streak + 1)
    assert "ERROR" not in bot.log
