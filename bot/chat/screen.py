"""A message, described as plain values. The dispatcher draws its picture and sends it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal

from bot.chat.routing import Route
from bot.domain.records import Player
from bot.locales import reader_for
from engine.language import Reader
from renderer.requests import Picture


class Style(IntEnum):
    """Discord's button styles."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    route: Route
    style: Style = Style.GREY
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Link:
    """A button that opens an address. Discord does not tell the bot that it was pressed."""

    label: str
    url: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Picker:
    """A menu's options, when Discord itself lists a server's channels or roles."""

    of: Literal["text channels", "channels", "roles"]
    route: Route
    """Its last field, left at its default, gets the ids picked, with commas between them."""
    picked: Sequence[int] = ()
    most: int = 1


@dataclass(frozen=True, slots=True)
class Menu:
    """Its routes differ only in their last field, which Discord sends as the value chosen."""

    placeholder: str
    options: Sequence[tuple[str, Route]]
    """A label and a route for each. A menu with none is shown disabled."""
    chosen: Route | None = None
    picker: Picker | None = None


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True)
class Form:
    """A pop-up that asks for one line of text."""

    title: str
    label: str
    example: str
    route: Route
    """Its last field, left at its default, gets the text, quoted as in a URL."""


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes
    alt: str


@dataclass(frozen=True, slots=True)
class Audience:
    """Whose settings a screen is worded and drawn by."""

    player: Player
    locale: str | None = None
    """The language of their Discord app."""

    @property
    def reader(self) -> Reader:
        who = reader_for(self.player.language, self.locale)
        return replace(who, cards_in_words=True) if self.player.text_board else who


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    """Drawn in the reader's own look, or put into words for one who uses the text board."""
    upload: Upload | None = None
    """A file to attach. Once the picture has been drawn, this holds it."""
    private: bool = True
    fresh: bool = False
    """Sent as a new message even in answer to a press, which otherwise edits its own."""
    retire: Screen | None = None
    """With `fresh`: what the pressed message becomes."""
    aside: Screen | None = None
    """A private word to the visitor, with no picture, that is sent after it."""
    audience: Audience | None = None
    """If it is not the visitor."""
    revision: int = 0
    """Of a game that many play in one message. An earlier one never replaces a later."""
    ping: int | None = None
    shows_game: bool = False
    """Whether it is a game's board or result, which a server may keep private."""
    link: Link | None = None
    """Shown after the rows."""
    form: Form | None = None
    """Opened in place of the message, unless the answer has had to be deferred."""
    afterwards: Sequence[Callable[[], Awaitable[Screen | None]]] = ()
    """Work that follows the reply, so as not to delay it. A screen that it returns replaces it."""


def notice(text: str, *buttons: Button) -> Screen:
    """A private word that leaves any pressed message as it is."""
    return Screen(text, [buttons] if buttons else (), fresh=True)


def chosen_if(chosen: bool) -> Style:
    return Style.BLUE if chosen else Style.GREY
