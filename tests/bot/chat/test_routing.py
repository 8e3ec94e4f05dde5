from datetime import date

import pytest

from bot.chat.account.routes import Erase, Setting, Switch
from bot.chat.game.routes import Control, DealWith, Replay, Tap, Verb
from bot.chat.request import HANDLERS
from bot.chat.routing import every_route, route_of
from bot.chat.social.routes import PlayDaily
from engine import Scoring
from engine.moves import parse_line
from tests.bot.chat.guest import Guest


@pytest.mark.parametrize(
    ("route", "written"),
    [
        (Control(7, 0, Verb.DRAW), "board:7:0:draw"),
        (Control(7, 2, Verb.HINT, confirmed=True), "board:7:2:hint:1"),
        (Tap(7, 2, parse_line("D " * 12 + "7H-3 D AS-F")), "board:7:2:tap:D12.7H-3.D1.AS-F"),
        (DealWith(3, 0, Scoring.VEGAS, True, None, False, give_up=7), "deal:7::3:0:vegas:1::0"),
        (Replay(7), "ended:7:replay"),
        (PlayDaily(date(2026, 12, 6)), "daily:2026-12-06"),
        (Switch(Setting.AUTO_TURN, on=False), "set:auto_turn:0"),
        (Erase(), "erase"),
    ],
)
def test_a_route_is_read_back_from_its_id(route, written):
    assert route.id == written
    assert route_of(written) == route


def test_every_route_has_a_handler():
    assert set(every_route()) == set(HANDLERS)


@pytest.mark.parametrize(
    "component_id",
    ["", "teleport", "board:7", "board:x:0:draw", "board:7:0:fly", "board:7:0:tap:D999", "play:1"],
)
async def test_an_id_from_some_later_release_gets_a_plain_answer(app, component_id):
    assert "does not know that" in (await Guest(app).follow(component_id)).text
