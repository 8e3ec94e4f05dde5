"""The public card of a challenge. It never shows a card of the deal, or its number."""

from __future__ import annotations

import discord

from bot.chat import wording
from bot.chat.live import CardState
from bot.chat.request import Request
from bot.chat.screen import Button, Screen, Style
from bot.chat.social.entries import row_text
from bot.chat.social.routes import AcceptChallenge, RefreshChallenge, Rematch
from bot.chat.social.server_language import reader_of
from bot.domain.live_cards import LiveCard
from bot.presenters import facts, labels
from bot.services.app import App
from bot.services.social import challenge_cards
from bot.services.social.challenge_cards import ChallengeCard
from bot.services.social.challenges import ChallengeRefusal
from engine.language import reader, reading_as, say, say_n


async def as_it_stands(app: App, client: discord.Client, live: LiveCard) -> CardState:
    """For the publisher."""
    card = await challenge_cards.read(app, live.subject_id)
    return CardState(_in_its_language(card, client, updates_itself=app.clock() < live.ends_at))


def card_screen(request: Request, card: ChallengeCard | None, *, updates_itself: bool) -> Screen:
    client = request.interaction.client if request.interaction else None
    return _in_its_language(card, client, updates_itself=updates_itself)


def _in_its_language(
    card: ChallengeCard | None, client: discord.Client | None, *, updates_itself: bool
) -> Screen:
    """That of its server, whoever's press brought it about. With no `card`, it is retired."""
    if card is None:
        return Screen(wording.told(ChallengeRefusal.DELETED()), private=False)
    with reading_as(reader_of(card.server, client) if card.server else reader()):
        return _screen(card, updates_itself=updates_itself)


def _screen(card: ChallengeCard, *, updates_itself: bool) -> Screen:
    challenge, is_open = card.challenge, card.is_open
    rules, when = facts.rules(card.first.rules), wording.moment(challenge.closes_at)
    if is_open:
        terms = say("{rules} · One attempt each · Closes {when}", rules=rules, when=when)
    else:
        terms = say("{rules} · Closed {when}", rules=rules, when=when)
    lines = [_heading(card), f"-# {terms}"]
    if is_open and card.was_no_secret:
        lines.append("-# " + say("This deal was no secret, so some may know its cards."))
    if card.beaten_by and card.challenger:
        winner, name = wording.name(card.beaten_by), wording.name(card.challenger)
        lines.append(say("💥 **{winner} has beaten {name}!**", winner=winner, name=name))
    for place, row in enumerate(card.top, 1):
        figures = facts.result_line(row.game, with_par=False)
        lines.append(row_text(place, row.name, figures, medal=row.game.won))
    if more := card.players - len(card.top):
        lines.append(say_n("…and {n} more.", "…and {n} more.", more))
    if is_open and not updates_itself:
        lines.append("-# " + say("Press Refresh for the latest results."))
    buttons = [
        Button(say("Play this deal"), AcceptChallenge(challenge.id), Style.GREEN, is_open),
        Button(say("Refresh"), RefreshChallenge(challenge.id)),
    ]
    if card.beaten_by:
        buttons.insert(1, Button(say(labels.REMATCH), Rematch(challenge.id), Style.BLUE))
    return Screen("\n".join(lines), [buttons], private=False)


def to_beat(card: ChallengeCard, player_id: int) -> str:
    """The best result but the player's own, while there is time to beat it."""
    best = next((row for row in card.top if row.game.player_id != player_id), None)
    if best is None or not card.is_open:
        return ""
    name, result = wording.name(best.name), facts.result_line(best.game, with_par=False)
    if card.own_place == 1:
        return say("Yours is the game to beat. Next is {name}: {result}", name=name, result=result)
    return say("To beat: {name}, with {result}", name=name, result=result)


def _heading(card: ChallengeCard) -> str:
    name = wording.name(card.challenger) if card.challenger else say(labels.SOMEBODY)
    if invited := card.challenge.invited_id:
        return say(
            "⚔️ **{name}** challenges {invited}, and anyone else, to the same deal.",
            name=name,
            invited=f"<@{invited}>",
        )
    return say("⚔️ **{name}** challenges you to the same deal.", name=name)
