"""Turning a screen's picture into a file to upload, or into words."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.screen import Screen, Upload
from bot.domain.records import Player
from bot.runtime.drawing import Drawing
from engine.language import Reader, reader, reading_as
from renderer.looks import Look, Theme
from renderer.requests import ReplayFilm, describe, file_name, in_words

UPLOADS_LIMITED, _UPLOAD_TOO_LARGE = 400001, 40005
UPLOAD_REFUSED = (UPLOADS_LIMITED, _UPLOAD_TOO_LARGE)
"""Discord's codes for a message that it would take without its picture."""
_LONGEST_TEXT = 2000


def look_of(player: Player) -> Look:
    return Look(Theme(player.theme), player.four_colour, player.left_handed, player.seen_stock)


async def illustrated(screen: Screen, player: Player, drawing: Drawing) -> Screen:
    """`screen` ready to send to `player`. A replay that they asked for is drawn in any case."""
    if screen.retire:
        screen = replace(screen, retire=await illustrated(screen.retire, player, drawing))
    player = screen.audience.player if screen.audience else player
    picture, look = screen.picture, look_of(player)
    if picture is None:
        return screen
    if player.text_board and not isinstance(picture, ReplayFilm):
        return without_picture(screen, player)
    with reading_as(_reader_of(screen)):
        data = await drawing.draw(picture, look, player.id)
        return replace(screen, upload=Upload(file_name(picture), data, describe(picture, look)))


def without_picture(screen: Screen, player: Player) -> Screen:
    """The same screen with words in place of its picture, and of the one that it retires."""
    if screen.retire:
        screen = replace(screen, retire=without_picture(screen.retire, player))
    if screen.picture is None:
        return screen
    look = look_of(screen.audience.player if screen.audience else player)
    with reading_as(_reader_of(screen)):
        text = f"{screen.text}\n{in_words(screen.picture, look)}"
    return replace(screen, text=text[:_LONGEST_TEXT], picture=None, upload=None)


def _reader_of(screen: Screen) -> Reader:
    return screen.audience.reader if screen.audience else reader()
