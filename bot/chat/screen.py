"""A message, described without Discord's classes so that a worker thread can build one."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum


class Style(IntEnum):
    """Discord's button styles."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: Style = Style.GREY
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    id: str
    options: Sequence[tuple[str, str]]
    """Label and value. A menu with none is shown disabled."""
    chosen: str | None = None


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
    upload: Upload | None = None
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


def component_id(*parts: object) -> str:
    """A route in `bot.chat.presses`, then its arguments. Sent ids must work in every release."""
    return ":".join(map(str, parts))


def chosen_if(chosen: bool) -> Style:
    return Style.BLUE if chosen else Style.GREY


PLAY = Button("Play my own game", "play", Style.BLUE)
PLAY_DAILY = Button("Play today's deal", "daily", Style.GREEN)
