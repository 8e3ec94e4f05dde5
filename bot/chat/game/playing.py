"""The presses on a board."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.account import manual, settings
from bot.chat.account.routes import Topic
from bot.chat.game import review, rules_panel, starting, table_link
from bot.chat.game.acting import ACTIONS, act, perform, question_screen, result_to_screen
from bot.chat.game.board import Showing, board_screen
from bot.chat.game.controls import PILES, Controls
from bot.chat.game.routes import Control, ExactTap, OnBoard, Tap, TapPile, Verb
from bot.chat.game.showing import game_screen
from bot.chat.request import Request, handles, unknown
from bot.chat.screen import Screen
from bot.chat.together import channel_board
from bot.domain import actions
from bot.domain.actions import Action, Foundation, Pile, Result
from bot.domain.records import Kind
from bot.presenters import labels
from bot.services.game import dealing, moving
from engine import Card, KlondikeError
from engine.knowledge import Knowledge
from engine.language import say
from engine.moves import DRAW, WASTE

_PLAIN_ACTIONS: dict[Verb, Action] = {
    Verb.DRAW: actions.Play((DRAW,)),
    Verb.NEXT_PLAYABLE: actions.NextPlayable(),
    Verb.REDO: actions.Redo(),
    Verb.FINISH: actions.Complete(),
    Verb.SHOW: actions.Show(),
}


@handles(Tap)
async def tap(request: Request, route: Tap) -> Screen:
    return await perform(request, actions.Play(route.moves, assisted=True), route)


@handles(ExactTap)
async def exact_tap(request: Request, route: ExactTap) -> Screen:
    return await perform(request, actions.Play(route.moves), route)


@handles(TapPile)
async def tap_pile(request: Request, route: TapPile) -> Screen:
    return await press_piles(request, route, route.piles, assisted=True)


@handles(Control)
async def control(request: Request, route: Control) -> Screen:
    verb = route.verb
    if verb in _PLAIN_ACTIONS:
        return await perform(request, _PLAIN_ACTIONS[verb], route)
    if verb is Verb.REVIEW:
        return await _resign_and_review(request, route)
    # A command is typed on purpose, but a thumb can slip onto Resign.
    if verb in ACTIONS and (verb is not Verb.RESIGN or route.confirmed):
        return await perform(request, ACTIONS[verb](route.confirmed), route)
    seen = await act(request, actions.Show(), route)
    if seen.game.kind is Kind.TOGETHER and verb is Verb.HELP:
        return replace(await manual.show(request, Topic.TOGETHER), fresh=True)
    if seen.game.kind is Kind.TOGETHER and not seen.game.outcome:
        return await channel_board.more(request, seen)
    if seen.stale:
        return await result_to_screen(request, seen, actions.Show())
    return await _open(request, seen, verb)


async def _open(request: Request, seen: Result, verb: Verb) -> Screen:
    """The buttons that lead to another screen, and leave the game as it is."""
    match verb:
        case Verb.RESIGN:
            return question_screen(request, seen, moving.resign_question(seen.game.kind), verb)
        case Verb.NEW:
            return await starting.new(request, None, None, hidden=seen.game.private)
        case Verb.RULES:
            return rules_panel.screen(seen.player.options, hidden=seen.game.private, fresh=True)
        case Verb.SWITCH:
            return await starting.switch_from(request, seen.game)
        case Verb.SETTINGS:
            return replace(await settings.show(request), fresh=True)
        case Verb.TABLE:
            return await table_link.show(request)
        case Verb.HELP:
            return replace(await manual.show(request), fresh=True)
    controls = Controls(seen.player, seen.game)
    in_play = await dealing.games_in_play(request.app, seen.player.id)
    note = "" if seen.game.race_id else say(labels.COUNTS_AS_HELP)
    rows = controls.more_rows(other_games=len(in_play) > 1, table=bool(request.app.table_url))
    return board_screen(request.name, controls, Showing(note, rows=rows))


async def _resign_and_review(request: Request, route: Control) -> Screen:
    resign = actions.Resign(route.confirmed)
    result = await act(request, resign, route)
    if result.question:
        return question_screen(request, result, result.question, Verb.REVIEW)
    ended = await result_to_screen(request, result, resign)
    if not result.just_ended:
        return ended
    try:
        analysis = await review.show(request, result.game.id)
    except KlondikeError as refusal:  # The game has ended all the same, and must be seen to.
        return replace(ended, text=f"{ended.text}\n{wording.error_text(refusal)}")
    return replace(analysis, fresh=True, retire=ended, afterwards=ended.afterwards)


async def press_piles(request: Request, route: OnBoard, codes: str, *, assisted: bool) -> Screen:
    """One pile's code picks its card up, and a second says where it goes."""
    if len(codes) not in (1, 2) or any(code not in PILES for code in codes):
        return await unknown(request)
    source, target = PILES[codes[0]], PILES[codes[-1]]
    # Nothing can go to the waste, so tapping it second is a change of mind.
    if len(codes) == 2 and (target != WASTE or source == WASTE):
        return await perform(request, actions.PileToPile(source, target, assisted), route)

    seen = await act(request, actions.Show(), route)
    if seen.stale:
        return await result_to_screen(request, seen, actions.Show())
    card = _deepest_card(seen.game.knowledge, target)
    if card is None:
        note = say("That pile is empty. Tap the pile to move from, then where it goes.")
        return await game_screen(request, seen.player, seen.game, note)
    controls = Controls(seen.player, seen.game)
    note = say("Now tap where it goes, or the same pile again to send its card home.")
    cancel = controls.button(say(labels.CANCEL), Verb.SHOW)
    rows = controls.pile_rows([cancel], codes[-1])
    return board_screen(request.name, controls, Showing(note, selected=card, rows=rows))


def _deepest_card(knowledge: Knowledge, pile: Pile) -> Card | None:
    """The deepest card that can be lifted from `pile`."""
    if isinstance(pile, Foundation):
        height = knowledge.home[pile.suit]
        return Card.of(height, pile.suit) if height else None
    cards = knowledge.waste[-1:] if pile == WASTE else knowledge.up[pile]
    return cards[0] if cards else None
