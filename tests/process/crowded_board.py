"""Playing a game to its end by its buttons' routes, alone or in a crowd."""

import asyncio

from bot.chat.game.routes import Control, Tap, Verb
from bot.storage import games
from engine.play.rules_of_thumb import rule_of_thumb
from tests.process.people import place, shown, until


def sensible_press(bot, board):
    """The id of a press that follows the rules of thumb."""
    return press_for(bot.sql("SELECT * FROM games WHERE id = ?", place(board)[0])[0])


def press_for(stored_row):
    return press_in(games.from_row(stored_row))


def press_in(record):
    game_id, revision = record.id, record.revision
    moves = rule_of_thumb(record.game.knowledge(), record.game.brought_down())
    if record.can_finish or not moves:
        return Control(
            game_id, revision, Verb.FINISH if record.can_finish else Verb.RESIGN, True
        ).id
    return Tap(game_id, revision, moves).id


async def play_out(bot, crowd, board, most_rounds=300):
    """Everyone presses at once, again and again. Returns each round's exchanges.

    In each round, one press must be played, and the board must end on the position after it.
    """
    rounds = []
    while len(rounds) < most_rounds and "ended:" not in str(board.rows):
        (game, revision), button = place(board), sensible_press(bot, board)
        presses = [await each.send_press(board, button) for each in crowd]
        rounds.append(await asyncio.gather(*map(shown, presses)))

        def told(presses=presses):
            return [each.message for each in presses if each.message is not board]

        await until(lambda: len(told()) == len(crowd) - 1)
        assert all(message.private for message in told())
        assert "ended:" in str(board.rows) or place(board) == (game, revision + 1)
    return rounds
