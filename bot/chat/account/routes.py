"""The routes of settings, help, stats and privacy."""

from enum import StrEnum

from bot.chat.routing import Route
from renderer.looks import Theme


class Setting(StrEnum):
    """Those that are on or off. Each value is the name of a field of `Player`."""

    PILE_BUTTONS = "pile_buttons"
    AUTOPLAY = "autoplay"
    AUTO_TURN = "auto_turn"
    SEEN_STOCK = "seen_stock"
    FOUR_COLOUR = "four_colour"
    LEFT_HANDED = "left_handed"
    TEXT_BOARD = "text_board"
    HINTS_LOOK = "hints_look"
    EASY_DEALS = "easy_deals"


class Topic(StrEnum):
    PLAYING = "playing"
    RULES = "rules"
    SCORING = "scoring"
    TYPING = "typing"
    STRATEGY = "strategy"
    LEVELS = "levels"
    DAILY = "daily"
    TOGETHER = "together"


class SetTheme(Route, pattern="set:theme:{theme}"):
    theme: Theme


class SetLanguage(Route, pattern="set:language:{language}"):
    language: str
    """A tag from `bot.locales.languages`. Anything else follows the player's Discord app."""


class Switch(Route, pattern="set:{setting}:{on}"):
    """It holds the new value, not "toggle", so that a press on an old panel does what it says."""

    setting: Setting
    on: bool


class OpenHelp(Route, pattern="help:{topic}"):
    topic: Topic


class Achievements(Route, pattern="achievements:{player}"):
    player: int


class OpenPrivacy(Route, pattern="privacy"):
    pass


class Hide(Route, pattern="hide:{hidden}"):
    hidden: bool


class Export(Route, pattern="export"):
    pass


class Erase(Route, pattern="erase:{confirmed}"):
    confirmed: bool = False
