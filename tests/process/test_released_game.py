"""A game that was begun under the second release, and is won under this one."""

import shutil

from benchmarks.games import choices
from bot.storage import games
from tests import referee
from tests.bot.test_second_release import DATA, recorded
from tests.process.payloads import Message
from tests.process.people import Person, shown
from tests.sensible import Sensible


async def test_a_stored_game_is_won_from_a_button_that_the_second_release_sent(discord, bot):
    first = recorded("board:.*:tap:9D-2")
    ann, game_id = Person(discord, first["player"], first["guild"]), int(first["id"].split(":")[1])

    def totals():
        standard = "player_id = ? AND draw = 1 AND scoring = 'standard'"
        return bot.sql(f"SELECT played, won, streak FROM totals WHERE {standard}", ann.id)[0][:]

    shutil.copy(DATA / "release-2.db", bot.file)
    played, won, streak = totals()
    board = Message(discord.new_id(), ann.channel_id)
    discord.messages[board.id] = board
    await bot.start()

    await shown(await ann.send_press(board, first["id"]))
    player = Sensible()
    while "You won" not in board.content:
        buttons, menu = choices(board)
        label = player.choose(board.content, board.alt, list(buttons), list(menu))
        assert label, board.content
        pressed = menu[label] if label in menu else (buttons[label],)
        await shown(await ann.send_press(board, *pressed))
    assert await bot.stop() == 0

    record = games.from_row(bot.sql("SELECT * FROM games WHERE id = ?", game_id)[0])
    moves = [str(move) for move in record.game.line()]
    assert record.won
    assert " ".join(moves).startswith(first["outcome"]["moves"])
    assert referee.replay(referee.deal(record.number), 1, 0, moves).won
    assert f"Moves {len(moves)} " in board.content
    assert totals() == (played + 1, won + 1, streak + 1)
    assert "ERROR" not in bot.log
