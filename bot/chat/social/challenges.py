"""Making a challenge, and taking one up."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.result import result_screen
from bot.chat.game.showing import dealt_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.chat.social.challenge_card import card_screen, to_beat
from bot.chat.social.routes import (
    AcceptChallenge,
    ChallengeInstead,
    MakeChallenge,
    RefreshChallenge,
)
from bot.domain.errors import Refusal
from bot.presenters import facts
from bot.services.social import challenges
from bot.services.social.challenges import ChallengeCard, Unfit
from engine.errors import code_of
from engine.language import say


async def make(request: Request, game_id: int | None, invited: int | None) -> Screen:
    """With no `game_id`, of their last game. If that will not do, an earlier one is offered."""
    player = await request.viewer()
    try:
        return (await _post_card(request, game_id, invited))[1]
    except Refusal as refusal:
        if not isinstance(code_of(refusal), Unfit):
            raise
        why = wording.error_text(refusal)
    other = await challenges.last_casual_game(request.app, player.id)
    if other is None:
        return notice(f"{why}\n{say('Finish a /solitaire new game, and challenge with that.')}")
    lines = [why, say("Your last casual game can be one:")]
    lines.append(f"-# {facts.rules(other.rules)} · {facts.result_line(other)}")
    instead = Button(
        say("Challenge with that game"), ChallengeInstead(other.id, invited), Style.GREEN
    )
    return notice("\n".join(lines), instead)


@handles(ChallengeInstead)
async def make_instead(request: Request, route: ChallengeInstead) -> Screen:
    return await make(request, route.game, route.invited)


@handles(MakeChallenge)
async def make_pressed(request: Request, route: MakeChallenge) -> Screen:
    player = await request.viewer()
    card, screen = await _post_card(request, route.game, None)
    if card.first.private:
        return screen
    # A public result sent by version 1.x shows the deal's number, and a loss's cards.
    return replace(screen, retire=await result_screen(request, player, card.first))


@handles(AcceptChallenge)
async def accept(request: Request, route: AcceptChallenge) -> Screen:
    app, player = request.app, await request.player()
    found = await challenges.enter(app, player, route.challenge)
    card = await _pressed_card(request, route.challenge)
    if found.game.outcome:
        return await dealt_screen(request, found, say("You have had your one attempt."))
    note = f"{say('Same deal, one attempt.')} {to_beat(card, player.id)}"
    return await dealt_screen(request, found, note.strip())


@handles(RefreshChallenge)
async def refresh(request: Request, route: RefreshChallenge) -> Screen:
    await request.viewer()
    card = await _pressed_card(request, route.challenge)
    return card_screen(request, card, updates_itself=_can_edit_here(request))


async def _post_card(
    request: Request, game_id: int | None, invited: int | None
) -> tuple[ChallengeCard, Screen]:
    app, can_edit = request.app, _can_edit_here(request)
    card = await challenges.card(
        app, await challenges.create(app, request.visitor, game_id, invited)
    )

    async def note_where() -> None:
        channel_id = request.interaction.channel_id if request.interaction else None
        if can_edit and channel_id and request.answer_id:
            await challenges.place_card(app, card.challenge.id, (channel_id, request.answer_id))

    screen = card_screen(request, card, updates_itself=can_edit)
    return card, replace(screen, fresh=True, ping=invited, afterwards=[note_where])


async def _pressed_card(request: Request, challenge_id: int) -> ChallengeCard:
    """Each press tells afresh where the card is, and whether the bot may edit it."""
    card = await challenges.card(request.app, challenge_id)
    where = request.pressed if _can_edit_here(request) else None
    if where != (card.challenge.channel_id, card.challenge.message_id):
        await challenges.place_card(request.app, challenge_id, where)
    return card


def _can_edit_here(request: Request) -> bool:
    """Replies need no access to a channel, but an edit on another player's behalf does."""
    interaction = request.interaction
    if interaction is None or not interaction.client.get_guild(interaction.guild_id or 0):
        return False
    return interaction.app_permissions.view_channel
