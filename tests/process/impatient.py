"""`klondike` with its solver, and with every wait for a recovery cut to a second or two.

Its clock is KLONDIKE_TEST_CLOCK_AHEAD seconds ahead, so that a test can choose what is due.
"""

import asyncio
import os
import time
from functools import partial
from itertools import repeat

from bot.domain import schedules

schedules.CLAIM_SECONDS = 3  # Before the modules that import it by name.

if __name__ == "__main__":
    from bot.chat.scheduled import chores
    from bot.chat.transport import connection, edit_order, faults
    from bot.cli import main, run
    from bot.runtime import compiling, listening, solving
    from bot.services.social import live_cards
    from tests.process.hurried import skip_library_pauses

    skip_library_pauses()
    ahead = float(os.environ["KLONDIKE_TEST_CLOCK_AHEAD"])
    run.App = partial(run.App, clock=lambda: time.time() + ahead)
    run.pauses = connection.pauses = lambda: repeat(0.1)
    chores.Chore.rest = lambda chore: asyncio.sleep(0.2)
    chores._SECONDS_TO_RECOVER = 0.5
    connection._SECONDS_A_CALL = 1
    edit_order._LONGEST_TURN = 0.5
    live_cards.SECONDS_BETWEEN_EDITS = live_cards._SECONDS_AFTER_A_FAULT = 0.1
    faults._LONGEST_LIMIT = 0.3
    compiling._SECONDS_TO_RETRY = solving._FIRST_PAUSE = solving._LONGEST_PAUSE = 0.1
    listening._SECONDS_FOR_A_REQUEST = 2
    raise SystemExit(main())
