import re

import pytest

from bot.chat.client import Client
from bot.runtime.solving import Solver
from engine.cards import DECK
from engine.moves import format_line
from engine.notation import describe
from engine.solver import solve
from tests.bot.chat.club import green, labels, read
from tests.bot.world import set_position, spoiled
from tests.known import VERDICTS, position


@pytest.mark.parametrize(
    ("options", "switches"),
    [
        ({"draw": 1}, []),
        ({"draw": 3}, ["Autoplay: on"]),
        ({"draw": 3, "passes": 3, "scoring": "vegas"}, ["Pile buttons: off"]),
        ({"draw": 1, "passes": 1}, []),
    ],
    ids=str,
)
async def test_pressing_only_hint_and_the_green_button_wins_without_repeating(
    club, ada, options, switches
):
    await ada.switch(*switches)
    await ada.slash("new", **options)
    seen = set()
    while not (record := await ada.record()).outcome:
        board = record.board
        assert (board.up, board.stock, board.waste) not in seen
        seen.add((board.up, board.stock, board.waste))
        if len(seen) == 10:
            await club.env.restart_bot(Client(club.app, shard_count=1))
        hint = await ada.press("Hint")
        showing = {card.label for card in DECK if record.game.seen >> card & 1}
        assert set(re.findall(r"\w+[♣♦♥♠]", hint.content)) <= showing
        (marked,) = green(hint)
        assert f"Hint: {marked}" in read(hint.content)
        await ada.press(marked)
    assert record.won
    assert "Helped" in ada.board.content


async def test_a_hinted_menu_move_becomes_the_green_button(club, ada):
    club.app.solver = Solver()
    await ada.slash("new", deal=1)
    blocked = "1: 4S | 2: 4H AC AS AD 3D / 2C | 3: QC QD QH QS 8D 8H / 9C | home: 3H"
    board = position(f"{blocked} | 4: KC | 5: KD | 6: KH | 7: KS")
    await set_position(club.app, await ada.record(), board)
    assert "3♥ → 4♠" not in labels(await ada.slash("play"))
    hint = await ada.press("Hint")
    assert green(hint) == ["3♥ → 4♠"]
    assert "win" not in hint.content


async def test_in_a_lost_position_hint_offers_rewind_which_names_the_move(ada):
    number, before, good, bad = spoiled()
    await ada.switch("Autoplay: on")
    await ada.slash("new", deal=number, draw=3)
    await ada.slash("move", moves=format_line(good))
    await ada.press("More")
    assert "you can still win" in (await ada.press("Can I still win?")).content
    await ada.slash("move", moves=str(bad))
    await ada.slash("draw")
    hint = await ada.press("Hint")
    assert "cannot be won" in hint.content
    assert green(hint) == ["Rewind"]
    rewound = await ada.press("Rewind")
    assert f"move {len(good) + 1}, {describe(before, bad)}, which lost" in read(rewound.content)
    record = await ada.record()
    assert (record.board, record.helped) == (before, True)
    assert solve(record.board, seconds=30).moves


async def test_a_deal_that_could_never_be_won_has_nowhere_to_rewind_to(ada):
    lost = (
        v for v in VERDICTS if (v["verdict"], v["draw"], v["passes"]) == ("unwinnable", "1", "0")
    )
    number = min(lost, key=lambda v: int(v["peer_positions"]))["deal"]
    assert "Winnable" not in (await ada.slash("new", deal=int(number))).content
    assert "This deal cannot be won" in (await ada.press("Hint")).content
    await ada.press("Draw")
    await ada.press("More")
    assert "could never be won" in (await ada.press("Rewind")).content
    await ada.slash("resign")
    assert "could not be won by any play" in (await ada.slash("review")).content
    assert "no win to show" in (await ada.slash("replay", solver=True)).content
