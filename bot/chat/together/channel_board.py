"""The board that a channel shares, and what each of those who press it is told in private."""

from __future__ import annotations

from dataclasses import replace

import discord

from bot.chat import live, wording
from bot.chat.game.board import Showing, board_screen
from bot.chat.game.controls import Controls
from bot.chat.game.routes import Control, Verb
from bot.chat.live import CardState
from bot.chat.request import Request
from bot.chat.screen import Audience, Button, Screen, Style, notice
from bot.chat.together import channel_result, places
from bot.chat.together.channel_result import name_of
from bot.chat.together.routes import PlayTogether
from bot.domain.actions import Result
from bot.domain.channels import Wish
from bot.domain.game_view import GameView
from bot.domain.live_cards import CardKind, LiveCard
from bot.locales import reader_for
from bot.presenters import labels, questions
from bot.presenters.notes import Arrival
from bot.services.app import App
from bot.services.social import live_cards
from bot.services.together import channel_games
from bot.services.together.channel_games import Company
from engine.language import reading_as, say
from engine.messages import later

_SECONDS_TO_LAND = 3
"""A board that is still out of date this long after a move has missed that move's edit."""
_WISHES = {
    Wish.RESIGN: (
        later("✋ **{name}** wants to give this game up. It takes a second player to agree."),
        later("Agree to give up"),
    ),
    Wish.RESTART: (
        later("✋ **{name}** wants to restart this deal. It takes a second player to agree."),
        later("Agree to restart"),
    ),
}


async def answer(request: Request, result: Result) -> Screen:
    """Only a press that was played changes what everyone sees."""
    if result.refusal:
        await request.viewer()
        return notice(wording.told(result.refusal))
    if result.question:  # Only Undo asks one.
        await request.viewer()
        asked, game = questions.confirmation(result.question), result.game
        undo = Control(game.id, game.revision, Verb.UNDO, confirmed=True)
        return notice(asked.text, Button(asked.yes, undo, Style.RED))
    if result.stale:
        return await _not_played(request, result)
    if not request.pressed_is_private:
        return await public(request, result)
    await request.viewer()  # A press on a private panel cannot reach the board, so it posts one.
    done = Screen(say("Done. The channel's game is below."))
    return replace(await posted(request, result), retire=done)


async def public(request: Request, result: Result) -> Screen:
    """The game for everyone to see, in the channel's language."""
    game, audience = result.game, Audience(result.player)
    company = await channel_games.company(request.app, game)
    with reading_as(audience.reader):
        if game.outcome:
            screen = await channel_result.screen(request, result, company)
        else:
            screen = _board(result, company)
    return replace(screen, audience=audience, revision=game.revision)


async def posted(request: Request, result: Result) -> Screen:
    """As `public`, in a new message that takes over from the last."""
    app, channel_id = request.app, request.visitor.channel_id

    async def retire_the_last() -> None:
        old = request.answer_id and await channel_games.board_posted(
            app, result.game, request.answer_id
        )
        if old and channel_id and live.can_edit_here(request):
            card = LiveCard(old, channel_id, CardKind.OLD_BOARD, channel_id, channel_id, ends_at=0)
            await live_cards.add(app, card)

    screen = await public(request, result)
    return replace(screen, fresh=True, afterwards=[retire_the_last, *screen.afterwards])


async def more(request: Request, seen: Result) -> Screen:
    """In private, as everyone else is still using the board's buttons."""
    await request.viewer()
    places.check_others_will_see(request)
    game = seen.game
    buttons = [
        Button(say(labels.RESTART), _confirmed(game, Wish.RESTART), enabled=game.moves > 0),
        Button(say("Give up"), _confirmed(game, Wish.RESIGN), Style.RED),
        Button(say(labels.HELP), Control(game.id, game.revision, Verb.HELP)),
    ]
    text = say(
        "Restarting or giving up is for the whole channel. If others have moved, it takes a "
        "second player, a moderator, or a day without a move."
    )
    return Screen(text, [buttons, *Controls(seen.player, game).king_menu()], fresh=True)


async def as_moved(app: App, _client: discord.Client, card: LiveCard) -> CardState:
    with reading_as(reader_for(await channel_games.language_of(app, card.channel_id))):
        text = "-# " + say("The channel's game has moved further down.")
    return CardState(Screen(text, private=False), is_final=True)


def bring_here() -> Button:
    return Button(say("Bring the board here"), PlayTogether(), Style.BLUE)


def _board(result: Result, company: Company) -> Screen:
    game, note = result.game, wording.told(*result.notes)
    mover = name_of(company, company.moved_last)
    if not (game.moves or result.moved):
        lines = [note, "" if result.pointer else say("Anyone here can make the next move.")]
    elif result.moved:
        lines = [f"**{mover}** · {note}"]
    else:
        lines = [say("Last move: **{name}**", name=mover), note]
    wishes = {hand.wish: hand for hand in company.wishes if hand.wish}
    lines[:0] = [
        say(_WISHES[wish][0], name=name_of(company, hand)) for wish, hand in wishes.items()
    ]
    controls = Controls(result.player, game, hints_left=company.channel.hints_left)
    screen = board_screen(
        "", controls, Showing("\n".join(filter(None, lines)), pointer=result.pointer)
    )
    agree = [Button(say(_WISHES[wish][1]), _confirmed(game, wish), Style.RED) for wish in wishes]
    return replace(screen, rows=[*screen.rows, agree]) if agree else screen


def _confirmed(game: GameView, wish: Wish) -> Control:
    return Control(game.id, game.revision, Verb(wish), confirmed=True)


async def _not_played(request: Request, result: Result) -> Screen:
    game, company = result.game, await channel_games.company(request.app, result.game)
    await request.viewer()
    last = company.moved_last
    if game.outcome:
        text = say("That game is over, so your press was not played.")
    elif last and last.player_id == request.visitor.id:
        text = wording.told(Arrival.STALE())
    else:
        text = say("{name} was quicker, so your press was not played.", name=name_of(company, last))
    if request.pressed_is_private or request.app.clock() - game.acted_at < _SECONDS_TO_LAND:
        return notice(text)
    return replace(await public(request, result), aside=notice(text))
