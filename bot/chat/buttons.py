"""Buttons that many screens share."""

from bot.chat.game.routes import OpenGame
from bot.chat.screen import Button, Style
from bot.chat.social.routes import PlayDaily
from bot.chat.together.routes import PlayTogether
from bot.presenters import labels
from engine.language import say


def play() -> Button:
    return Button(say("Play"), OpenGame(), Style.BLUE)


def play_own_game() -> Button:
    return Button(say("Play my own game"), OpenGame(), Style.BLUE)


def play_together() -> Button:
    return Button(say("Play together"), PlayTogether(), Style.GREEN)


def play_daily() -> Button:
    return Button(say(labels.PLAY_DAILY), PlayDaily(), Style.GREEN)
