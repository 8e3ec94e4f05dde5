"""The settings that are on or off, each by the name of its field of `Player`."""

from collections.abc import Mapping

from engine.language import say
from engine.messages import later

AS_DISCORD = "discord"
"""In place of a language, for a player who has chosen none."""
NAMES = {
    "pile_buttons": later("Pile buttons"),
    "autoplay": later("Autoplay"),
    # Translators: A setting: the stock turns by itself when nothing can be played.
    "auto_turn": later("Auto-turn"),
    # Translators: A setting: the board shows the stock cards that the player has seen.
    "seen_stock": later("Seen stock"),
    "four_colour": later("Four colours"),
    "left_handed": later("Left-handed"),
    "text_board": later("Text board"),
    # Translators: A setting: a hint may look at the hidden cards.
    "hints_look": later("Hints may look"),
    # Translators: A setting: deals stay at level 1, for someone who only wants to relax.
    "easy_deals": later("Easy deals"),
}
EXPLAINED = {
    "autoplay": later("Autoplay: cards that no column can need go home by themselves."),
    "auto_turn": later("Auto-turn: the stock turns by itself when there is nothing to play."),
    "hints_look": later(
        "Hints may look: at hidden cards, to keep you on a win. They say when they do."
    ),
    "pile_buttons": later("Pile buttons: tap a pile, then where it goes, to find moves yourself."),
    "text_board": later("Text board: words in place of the picture."),
    "easy_deals": later("Easy deals: always level 1, to relax. Your own level waits."),
    "one_tap": later("One tap: a tap moves a card that has only one place to go."),
}
TITLE, COLOURS, LANGUAGE = later("Settings"), later("Colours"), later("Language")


def language_names(languages: Mapping[str, str]) -> dict[str, str]:
    return {AS_DISCORD: say("Same language as Discord"), **languages}
