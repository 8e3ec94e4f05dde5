"""The public card of a race: who has joined, how far each has come, and then the podium."""

from __future__ import annotations

import discord

from bot.chat import wording
from bot.chat.live import CardState
from bot.chat.screen import Button, Screen, Style
from bot.chat.social.entries import row_text
from bot.chat.together.routes import JoinRace, RaceAgain, ShowRaceBoard, StartRace
from bot.domain.live_cards import LiveCard
from bot.domain.race_card import RaceCard
from bot.domain.races import MOST_RACERS, Phase
from bot.locales import reader_for
from bot.presenters import facts, labels, levels, races
from bot.services.app import App
from bot.services.together import race_cards
from bot.services.together.lobbies import RaceRefusal
from engine import Rules
from engine.language import reading_as, say

_SECONDS_BETWEEN_LOOKS = 2.5
"""A racer's moves mark nothing, so that they cost no more than any other player's."""


async def as_it_stands(app: App, _client: discord.Client, live: LiveCard) -> CardState:
    card = await race_cards.read(app, live.subject_id)
    if card is None:
        return CardState(Screen(wording.told(RaceRefusal.OVER()), private=False), is_final=True)
    if card.phase is Phase.GATHERING:
        return CardState(screen(card), card.starts_at or card.ends_by)
    if card.phase is Phase.RUNNING:
        return CardState(screen(card), _next_look(card))
    return CardState(screen(card), is_final=True)


def _next_look(card: RaceCard) -> float:
    """In step with its start, so that races which a busy moment delayed together part again."""
    earliest = card.read_at + _SECONDS_BETWEEN_LOOKS / 2
    return earliest + ((card.starts_at or 0) - earliest) % _SECONDS_BETWEEN_LOOKS


def screen(card: RaceCard) -> Screen:
    """In the race's language, whoever's press brought it about."""
    with reading_as(reader_for(card.language)):
        lines, buttons = _BY_PHASE[card.phase](card)
        return Screen("\n".join([title(card), *lines]), [buttons], private=False)


def title(card: RaceCard) -> str:
    return (
        f"🏁 **{say(labels.RACE)}** · {levels.name(card.level)} · {facts.rules(Rules(card.draw))}"
    )


def when_it_starts(card: RaceCard) -> str:
    if card.starts_at:
        return say("**Starts {when}.**", when=wording.moment(card.starts_at))
    return say(
        "Waiting for a second player. With nobody else, it is called off {when}.",
        when=wording.moment(card.ends_by),
    )


def rematch(card: RaceCard) -> Button:
    return Button(say(labels.REMATCH), RaceAgain(card.draw, card.level), Style.GREEN)


def _gathering(card: RaceCard) -> tuple[list[str], list[Button]]:
    people = [runner for runner in card.runners if runner.player_id]
    names = [races.name(runner, wording.name) for runner in card.runners]
    names[:1] = [say("{name} (host)", name=name) for name in names[:1]]
    lines = [
        say("Everyone gets the same deal at the same moment, and the first home wins. No hints."),
        "👥 " + ", ".join(names),
        when_it_starts(card),
    ]
    buttons = [Button(say("Join"), JoinRace(card.id), Style.GREEN, len(people) < MOST_RACERS)]
    if len(people) > 1:
        buttons.append(Button(say("Start now"), StartRace(card.id)))
    elif not card.starts_at:
        buttons.append(Button(say("Race the coach"), StartRace(card.id, with_coach=True)))
    return lines, buttons


def _running(card: RaceCard) -> tuple[list[str], list[Button]]:
    when = wording.moment(card.ends_by)
    if winner := races.winner(card):
        name = races.name(winner, wording.name)
        lines = [say("🏆 **{name} is home first!** The race ends {when}.", name=name, when=when)]
    else:
        lines = [say("If nobody is home {when}, most cards home wins.", when=when)]
    for place, runner in enumerate(card.runners, 1):
        name = f"{races.bar(runner)} {races.name(runner, wording.name)}"
        lines.append(f"{name}\n-# {place} · {races.figures(runner)}")
    return lines, [Button(say(labels.MY_BOARD), ShowRaceBoard(card.id), Style.BLUE)]


def _podium(card: RaceCard) -> tuple[list[str], list[Button]]:
    if winner := races.winner(card):
        lines = [say("🏆 **{name} wins!**", name=races.name(winner, wording.name))]
    else:
        lines = [say("Nobody got a card home, so nobody wins.")]
    for place, runner in enumerate(card.runners, 1):
        name = runner.name or races.name(runner)
        lines.append(row_text(place, name, races.figures(runner), medal=runner.progress.home > 0))
    return lines, [rematch(card)]


def _called_off(card: RaceCard) -> tuple[list[str], list[Button]]:
    again = Button(say("Open a new race"), RaceAgain(card.draw, card.level))
    return [say("Called off, as a race needs two.")], [again]


_BY_PHASE = {
    Phase.GATHERING: _gathering,
    Phase.RUNNING: _running,
    Phase.OVER: _podium,
    Phase.CALLED_OFF: _called_off,
}
