"""Making a challenge, and taking one up."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game import starting
from bot.chat.game.result import result_screen
from bot.chat.game.showing import dealt_screen
from bot.chat.live import can_edit_here
from bot.chat.request import Request, handles
from bot.chat.routing import Route
from bot.chat.screen import Button, Screen, Style, notice
from bot.chat.social.challenge_card import card_screen, to_beat
from bot.chat.social.routes import (
    AcceptChallenge,
    AcceptWhileHidden,
    ChallengeInstead,
    ChallengeWhileHidden,
    MakeChallenge,
    RefreshChallenge,
    Rematch,
)
from bot.domain.errors import Refusal
from bot.domain.live_cards import CardKind, LiveCard
from bot.domain.records import Options, Tier
from bot.presenters import facts, results
from bot.services.account import visitors
from bot.services.secrecy import Unfit
from bot.services.social import challenge_cards, challenges, live_cards
from bot.services.social.challenge_cards import ChallengeCard
from bot.services.social.challenges import ChallengeRefusal
from engine.errors import code_of
from engine.language import say


async def make(
    request: Request, game_id: int | None, invited: int | None, *, even_if_hidden: bool = False
) -> Screen:
    """With no `game_id`, of their last game. If that will not do, an earlier one is offered."""
    app, player = request.app, await request.viewer()
    try:
        made = await challenges.create(
            app, request.visitor, game_id, invited, even_if_hidden=even_if_hidden
        )
    except Refusal as refusal:
        if code_of(refusal) is ChallengeRefusal.HIDDEN:
            hidden, shown = (ChallengeWhileHidden(game_id, invited, show) for show in (False, True))
            return _about_hiding(hidden, shown)
        if isinstance(code_of(refusal), Unfit):
            return await _another_game(request, wording.error_text(refusal), invited)
        raise
    card = await challenge_cards.read(app, made)
    assert card, "only its player can delete it"

    async def make_live() -> None:
        channel_id = request.interaction.channel_id if request.interaction else None
        if channel_id and request.answer_id:
            await _keep_live(request, card, channel_id, request.answer_id)

    screen = card_screen(request, card, updates_itself=can_edit_here(request))
    screen = replace(screen, fresh=True, ping=card.challenge.invited_id, afterwards=[make_live])
    if request.pressed and not request.pressed_is_private:
        # A public result sent by version 1.x shows the deal's number, and a loss's cards.
        return replace(screen, retire=await result_screen(request, player, card.first))
    return screen


@handles(MakeChallenge)
async def make_pressed(request: Request, route: MakeChallenge) -> Screen:
    return await make(request, route.game, None)


@handles(ChallengeInstead)
async def make_instead(request: Request, route: ChallengeInstead) -> Screen:
    return await make(request, route.game, route.invited)


@handles(ChallengeWhileHidden)
async def make_while_hidden(request: Request, route: ChallengeWhileHidden) -> Screen:
    if route.show_me:
        await _stop_hiding(request)
    return await make(request, route.game, route.invited, even_if_hidden=True)


@handles(AcceptChallenge)
async def accept(request: Request, route: AcceptChallenge) -> Screen:
    try:
        return await _attempt(request, route.challenge)
    except Refusal as refusal:
        if code_of(refusal) is ChallengeRefusal.HIDDEN:
            hidden, shown = (AcceptWhileHidden(route.challenge, show) for show in (False, True))
            return _about_hiding(hidden, shown)
        if code_of(refusal) is ChallengeRefusal.DELETED:
            return card_screen(request, None, updates_itself=False)
        raise


@handles(AcceptWhileHidden)
async def accept_while_hidden(request: Request, route: AcceptWhileHidden) -> Screen:
    if route.show_me:
        await _stop_hiding(request)
    return await _attempt(request, route.challenge, even_if_hidden=True)


@handles(RefreshChallenge)
async def refresh(request: Request, route: RefreshChallenge) -> Screen:
    await request.viewer()
    card = await challenge_cards.read(request.app, route.challenge)

    async def make_live() -> None:
        """Each press tells afresh where the card is, and whether the bot may edit it."""
        if card and request.pressed:
            await _keep_live(request, card, *request.pressed)
            await live_cards.edited_by_a_press(request.app, request.pressed[1])

    screen = card_screen(request, card, updates_itself=can_edit_here(request))
    return replace(screen, afterwards=[make_live])


@handles(Rematch)
async def rematch(request: Request, route: Rematch) -> Screen:
    """A challenge is made from a finished game, so a rematch begins with a private one."""
    await request.viewer()
    card = await challenge_cards.read(request.app, route.challenge)
    if card is None:
        return card_screen(request, None, updates_itself=False)
    screen = await starting.new(request, Options(card.first.rules), None, hidden=True)
    how = say("For a rematch, finish a new deal and then press Challenge.")
    return replace(screen, text=f"{screen.text}\n⚔️ {how}")


async def _attempt(request: Request, challenge_id: int, *, even_if_hidden: bool = False) -> Screen:
    app, player = request.app, await request.player()
    found = await challenges.enter(app, player, challenge_id, even_if_hidden=even_if_hidden)
    if found.game.outcome:
        return await dealt_screen(request, found, say("You have had your one attempt."))
    card = await challenge_cards.read(app, challenge_id, player.id)
    notes = [say("Same deal, one attempt.")]
    if found.dealt and found.game.tier is Tier.HELPED:
        notes.append(say("You have had this deal before, so the attempt counts as helped."))
    if card and card.own_place is None and not player.hidden:
        notes.append(say(results.NO_PLACE))
    notes.append(to_beat(card, player.id) if card else "")
    return await dealt_screen(request, found, " ".join(notes).strip())


async def _another_game(request: Request, why: str, invited: int | None) -> Screen:
    other = await challenges.last_casual_game(request.app, request.visitor.id)
    if other is None:
        return notice(f"{why}\n{say('Finish a /solitaire new game, and challenge with that.')}")
    lines = [why, say("Your last casual game can be one:")]
    lines.append(f"-# {facts.rules(other.rules)} · {facts.result_line(other)}")
    instead = Button(
        say("Challenge with that game"), ChallengeInstead(other.id, invited), Style.GREEN
    )
    return notice("\n".join(lines), instead)


def _about_hiding(stay_hidden: Route, be_shown: Route) -> Screen:
    return notice(
        wording.told(ChallengeRefusal.HIDDEN()),
        Button(say("Go on, hidden"), stay_hidden),
        # Translators: A button. The player is then shown on all leaderboards and cards.
        Button(say("Stop hiding, and go on"), be_shown),
    )


async def _stop_hiding(request: Request) -> None:
    player = await request.player()
    await visitors.change(request.app, player.id, lambda now: replace(now, hidden=False))


async def _keep_live(
    request: Request, card: ChallengeCard, channel_id: int, message_id: int
) -> None:
    challenge = card.challenge
    if card.is_open and can_edit_here(request):
        follows = (CardKind.CHALLENGE, challenge.id, challenge.game_id, challenge.closes_at)
        await live_cards.add(request.app, LiveCard(message_id, channel_id, *follows))
