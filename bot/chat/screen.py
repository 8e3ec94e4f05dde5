"""A message, described as plain values. The dispatcher draws its picture and sends it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from bot.chat.routing import Route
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
class Menu:
    """Its routes differ only in their last field, which Discord sends as the value chosen."""

    placeholder: str
    options: Sequence[tuple[str, Route]]
    """A label and a route for each. A menu with none is shown disabled."""
    chosen: Route | None = None


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes
    alt: str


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
    ping: int | None = None
    afterwards: Sequence[Callable[[], Awaitable[Edit | None]]] = ()
    """Work that follows the reply, so as not to delay it."""


@dataclass(frozen=True, slots=True)
class Edit:
    screen: Screen
    message: tuple[int, int] | None = None
    """A channel and a message in it; None for the reply itself."""


def notice(text: str, *buttons: Button) -> Screen:
    """A private word that leaves any pressed message as it is."""
    return Screen(text, [buttons] if buttons else (), fresh=True)


def chosen_if(chosen: bool) -> Style:
    return Style.BLUE if chosen else Style.GREY
