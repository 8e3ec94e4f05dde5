"""How a race stands, in words. Names are made safe by the front end's own `escape`."""

from __future__ import annotations

from collections.abc import Callable

from bot.domain.race_card import RaceCard, Runner
from bot.domain.races import Phase
from bot.presenters import facts, labels
from engine.language import say, say_n
from engine.language.figures import clock

_BAR = 10


def name(runner: Runner, escape: Callable[[str], str] = str) -> str:
    if runner.player_id is None:
        return say("The coach")
    return escape(runner.name) if runner.name else say(labels.SOMEBODY)


def figures(runner: Runner) -> str:
    home, face_down = runner.progress
    if runner.is_home:
        return say("All home in {time}", time=clock(runner.seconds))
    if runner.has_stopped:
        return f"{facts.cards_home(home)} · {say('Resigned')}"
    left = say_n("{n} face down", "{n} face down", face_down)
    return f"{facts.cards_home(home)} · {left}"


def bar(runner: Runner) -> str:
    """Turning a card up counts too, as few go home early in a game."""
    home, face_down = runner.progress
    filled = _BAR * (home + 21 - face_down) // (52 + 21)
    return "▰" * filled + "▱" * (_BAR - filled)


def rival(card: RaceCard, player_id: int, escape: Callable[[str], str] = str) -> str:
    """The best of the others."""
    best = next((each for each in card.runners if each.player_id != player_id), None)
    if best is None:
        return ""
    if best.is_home:
        return say("{name} is home! Play on for your place.", name=name(best, escape))
    return f"{name(best, escape)}: {figures(best)}"


def place(card: RaceCard, player_id: int) -> str:
    """For a racer whose game is over."""
    own = card.place_of(player_id)
    if own is None:
        return ""
    if card.phase is Phase.RUNNING and not card.runners[own - 1].is_home:
        return say("The others are still racing.")
    if card.runners[own - 1] is winner(card):
        return say("You won the race!")
    return say("Place {place} of {players}", place=own, players=len(card.runners))


def winner(card: RaceCard) -> Runner | None:
    """Nobody wins without a card home."""
    first = card.runners[0] if card.runners else None
    is_decided = first and (first.is_home or card.phase is Phase.OVER)
    return first if first and is_decided and first.progress.home else None
