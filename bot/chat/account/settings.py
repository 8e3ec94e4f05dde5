"""A player's preferences, over a preview of their table."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from functools import cache

from bot.chat.game.board import position_screen
from bot.chat.request import Request
from bot.chat.screen import PLAY, Button, Menu, Row, Screen, chosen_if, component_id
from bot.domain.records import Player
from bot.services import visitors
from engine import Board, Deal, Rules
from engine.hints import ranked_hints
from renderer.looks import Theme
from renderer.marks import Marks

_TEXT = """**Settings**
-# Pile buttons: tap a pile, then where it goes, to find moves yourself.
-# Autoplay: cards that no column can need go home by themselves.
-# Text board: words in place of the picture, for screen readers and slow connections."""


async def show(request: Request) -> Screen:
    return await _screen(await request.player())


async def change(request: Request, name: str, value: str) -> Screen:
    """The id holds the new value, not "toggle", so a press on an old panel does what it says."""

    def edit(player: Player) -> Player:
        on, look = value == "1", player.look
        return {
            "theme": lambda: replace(player, look=replace(look, theme=Theme(value))),
            "four_colour": lambda: replace(player, look=replace(look, four_colour=on)),
            "left_handed": lambda: replace(player, look=replace(look, left_handed=on)),
            "pile_buttons": lambda: replace(player, pile_buttons=on),
            "autoplay": lambda: replace(player, autoplay=on),
            "text_board": lambda: replace(player, text_board=on),
        }[name]()

    return await _screen(await visitors.change(request.app, (await request.player()).id, edit))


async def _screen(player: Player) -> Screen:
    def switch(label: str, name: str, on: bool) -> Button:
        state = "on" if on else "off"
        return Button(f"{label}: {state}", component_id("set", name, int(not on)), chosen_if(on))

    look = player.look
    rows: list[Row] = [
        Menu("Table", "set:theme", [(theme.label, theme) for theme in Theme], look.theme),
        [
            switch("Pile buttons", "pile_buttons", player.pile_buttons),
            switch("Autoplay", "autoplay", player.autoplay),
        ],
        [
            switch("Four colours", "four_colour", look.four_colour),
            switch("Left-handed", "left_handed", look.left_handed),
        ],
        [switch("Text board", "text_board", player.text_board), replace(PLAY, label="Play")],
    ]
    screen = await asyncio.to_thread(lambda: position_screen(player, _preview(), Marks(), _TEXT))
    return replace(screen, rows=rows)


@cache
def _preview() -> Board:
    board = Board.deal(Deal.numbered(1), Rules(draw=3))
    for _ in range(24):
        board = board.play_all(ranked_hints(board)[:1])
    return board
