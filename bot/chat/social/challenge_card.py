"""The public card of a challenge. It never shows a card of the deal, or its number."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import wording
from bot.chat.request import Request
from bot.chat.screen import Button, Edit, Screen, Style
from bot.chat.social.entries import row_text
from bot.chat.social.routes import AcceptChallenge, RefreshChallenge
from bot.chat.social.server_language import reader_of
from bot.chat.transport.edit_order import EditOrder, next_stamp
from bot.chat.transport.replies import DISCORD_FAULTS, message_parts
from bot.domain.records import Kind
from bot.presenters import facts
from bot.services.app import App
from bot.services.social import challenges
from bot.services.social.challenges import ChallengeCard
from engine.language import reader, reading_as, say, say_n


def card_screen(request: Request, card: ChallengeCard, *, updates_itself: bool) -> Screen:
    """In its server's language, whoever's press brought it about."""
    client = request.interaction.client if request.interaction else None
    with reading_as(reader_of(card.server, client) if card.server else reader()):
        return _screen(card, request.app.clock(), updates_itself=updates_itself)


def _screen(card: ChallengeCard, now: float, *, updates_itself: bool) -> Screen:
    challenge, is_open = card.challenge, now < card.challenge.closes_at
    rules, when = facts.rules(card.first.rules), wording.moment(challenge.closes_at)
    if is_open:
        terms = say("{rules} · One attempt each · Closes {when}", rules=rules, when=when)
    else:
        terms = say("{rules} · Closed {when}", rules=rules, when=when)
    lines = [_heading(card), f"-# {terms}"]
    if is_open and card.first.kind in (Kind.NUMBERED, Kind.DAILY):
        lines.append("-# " + say("This deal was no secret, so some may know its cards."))
    for row in card.top:
        figures = facts.result_line(row.game, with_par=False)
        lines.append(row_text(row.place, row.name, figures, medal=row.game.won))
    if more := card.players - len(card.top):
        lines.append(say_n("…and {n} more.", "…and {n} more.", more))
    if is_open and not updates_itself:
        lines.append("-# " + say("Press Refresh for the latest results."))
    buttons = [
        Button(say("Play this deal"), AcceptChallenge(challenge.id), Style.GREEN, is_open),
        Button(say("Refresh"), RefreshChallenge(challenge.id)),
    ]
    return Screen("\n".join(lines), [buttons], private=False)


def to_beat(card: ChallengeCard, player_id: int) -> str:
    """The best result but the player's own, if there is one."""
    best = next((row for row in card.top if row.game.player_id != player_id), None)
    if best is None:
        return ""
    name, result = wording.name(best.name), facts.result_line(best.game, with_par=False)
    if card.own and card.own.place < best.place:
        return say("Yours is the game to beat. Next is {name}: {result}", name=name, result=result)
    return say("To beat: {name}, with {result}", name=name, result=result)


async def updates(
    request: Request, challenge_id: int
) -> list[Callable[[], Awaitable[Edit | None]]]:
    """An edit for each card of the same game that the bot can reach."""
    cards = await challenges.cards_to_update(request.app, challenge_id)
    return [partial(_update, request, each.id) for each in cards]


async def catch_up(client: discord.Client, app: App) -> None:
    """Edit the cards of attempts that ended on the table, where no interaction could."""
    while app.challenges_behind:
        for each in await challenges.cards_to_update(app, app.challenges_behind.pop()):
            assert each.channel_id and each.message_id, "or it could not be edited"
            order, stamp = EditOrder.of(each.message_id), next_stamp()
            card = await challenges.card(app, each.id)
            with reading_as(reader_of(card.server, client) if card.server else reader()):
                screen = _screen(card, app.clock(), updates_itself=True)
            channel = client.get_partial_messageable(each.channel_id)
            async with order.turn(stamp) as is_newest:
                with suppress(*DISCORD_FAULTS):  # Its Refresh button still works.
                    if is_newest:
                        message = channel.get_partial_message(each.message_id)
                        await message.edit(**message_parts(screen, edit=True))


async def _update(request: Request, challenge_id: int) -> Edit | None:
    card = await challenges.card(request.app, challenge_id)
    channel, message = card.challenge.channel_id, card.challenge.message_id
    if not channel or not message:
        return None
    return Edit(card_screen(request, card, updates_itself=True), (channel, message))


def _heading(card: ChallengeCard) -> str:
    # Translators: In place of the name of a challenger who is hidden.
    name = wording.name(card.challenger) if card.challenger else say("Somebody")
    if invited := card.challenge.invited_id:
        return say(
            "⚔️ **{name}** challenges {invited}, and anyone else, to the same deal.",
            name=name,
            invited=f"<@{invited}>",
        )
    return say("⚔️ **{name}** challenges you to the same deal.", name=name)
