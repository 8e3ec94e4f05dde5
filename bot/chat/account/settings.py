"""A player's preferences, over a preview of their table."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Any

from bot.chat import buttons
from bot.chat.account.routes import SetLanguage, SetTheme, Setting, Switch
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Menu, Row, Screen, chosen_if
from bot.domain.records import Player
from bot.locales import languages
from bot.presenters import settings as words
from bot.services.account import visitors
from engine import Board, Deal, Rules
from engine.knowledge import Knowledge
from engine.language import say
from engine.play.rules_of_thumb import ranked_hints
from renderer.looks import Theme
from renderer.requests import BoardPicture


async def show(request: Request) -> Screen:
    return _screen(await request.viewer())


@handles(Switch)
async def switch(request: Request, route: Switch) -> Screen:
    return await _change(request, **{route.setting.value: route.on})


@handles(SetTheme)
async def set_theme(request: Request, route: SetTheme) -> Screen:
    return await _change(request, theme=route.theme.value)


@handles(SetLanguage)
async def set_language(request: Request, route: SetLanguage) -> Screen:
    chosen = route.language if route.language in languages() else None
    return await _change(request, language=chosen)


async def _change(request: Request, **values: Any) -> Screen:
    player = await request.player()
    changed = await visitors.change(request.app, player.id, lambda now: replace(now, **values))
    return _screen(request.follow_settings(changed))


def _screen(player: Player) -> Screen:
    def button(setting: Setting) -> Button:
        on, name = getattr(player, setting), say(words.NAMES[setting])
        label = say("{setting}: on", setting=name) if on else say("{setting}: off", setting=name)
        return Button(label, Switch(setting, not on), chosen_if(on))

    themes = [(theme.label, SetTheme(theme)) for theme in Theme]
    rows: list[Row] = [
        Menu(say(words.COLOURS), themes, SetTheme(Theme(player.theme))),
        _language_menu(player),
        [button(Setting.SEEN_STOCK), button(Setting.FOUR_COLOUR), button(Setting.LEFT_HANDED)],
        [button(Setting.AUTOPLAY), button(Setting.AUTO_TURN), button(Setting.HINTS_LOOK)],
        [
            button(Setting.PILE_BUTTONS),
            button(Setting.TEXT_BOARD),
            button(Setting.EASY_DEALS),
            buttons.play(),
        ],
    ]
    notes = (f"-# {say(text)}" for name, text in words.EXPLAINED.items() if name in set(Setting))
    return Screen("\n".join([f"**{say(words.TITLE)}**", *notes]), rows, BoardPicture(_preview()))


def _language_menu(player: Player) -> Menu:
    """The globe marks it for someone who cannot read the language that it is in."""
    options = [
        (f"🌐 {name}", SetLanguage(tag)) for tag, name in words.language_names(languages()).items()
    ]
    return Menu(say(words.LANGUAGE), options[:25], SetLanguage(player.language or words.AS_DISCORD))


@cache
def _preview() -> Knowledge:
    board = Board.deal(Deal.numbered(1), Rules(draw=3))
    for _ in range(24):
        board = board.play_all(ranked_hints(board)[:1])
    return Knowledge.of(board)
