"""A first game that teaches itself: each tip is given once, at a moment that calls for it."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.game.controls import Controls
from bot.chat.game.routes import Tap
from bot.chat.request import Request
from bot.chat.screen import Menu, Screen
from bot.domain.records import Tip
from bot.services.account import visitors
from engine.language import say
from engine.messages import later
from engine.moves import DRAW
from engine.stock import recycle_is_free

_SETTLED_IN = 25
"""The moves after which a new player has time for the other buttons."""
_TIPS = {
    Tip.GOAL: later(
        "Get every card home, Ace to King, by tapping moves below. "
        "Turning up face-down cards matters most."
    ),
    Tip.FINISH: later("Every column is face up, so Auto-complete can play out the rest."),
    Tip.STOCK_TURNS: later(
        "With nothing to play, the stock turns by itself. The cards that go by stay on show."
    ),
    Tip.DRAW: later("Next playable draws from the stock until a card can be played."),
    Tip.SEEN_CARD: later(
        "A “Stock” button draws on to a card that you have seen, and plays it. "
        "Any cost is in brackets."
    ),
    Tip.CHAIN: later(
        "A button with several moves makes them all. Its first move can be made alone, too."
    ),
    Tip.PAID_RECYCLE: later("Going through the stock again has a cost, which its button shows."),
    Tip.EMPTY_COLUMN: later("Only a King can fill an empty column."),
    Tip.MORE: later("Unsure? Hint explains the best moves. More has rules, settings and help."),
}
"""The most urgent first."""


async def with_tip(request: Request, controls: Controls, screen: Screen, *, turned: bool) -> Screen:
    """`screen` with a line of guidance, if the player is due one that fits it."""
    player = controls.player
    due = player.tips_due and player.tips_due & _fitting(controls, screen, turned=turned)
    if not due or controls.offers.stuck:
        return screen
    tips = [next(tip for tip in _TIPS if tip in due)]
    if tips == [Tip.GOAL] and Tip.DRAW in due:  # The deal has no move to tap.
        tips.append(Tip.DRAW)
    await visitors.note_tips_given(request.app, player, Tip(sum(tips)))
    lines = [f"-# 💡 {say(_TIPS[tip])}" for tip in tips]
    return replace(screen, text="\n".join([screen.text, *lines]))


def _fitting(controls: Controls, screen: Screen, *, turned: bool) -> Tip:
    game, board = controls.game, controls.offers.board
    routes = [button.route for row in screen.rows if not isinstance(row, Menu) for button in row]
    taps = [route.moves for route in routes if isinstance(route, Tap)]
    moments = {
        Tip.GOAL: True,
        Tip.FINISH: game.can_finish,
        Tip.STOCK_TURNS: turned and controls.player.seen_stock,
        Tip.DRAW: not controls.offers.featured and controls.offers.worth_drawing,
        Tip.SEEN_CARD: any(DRAW in moves for moves in taps),
        Tip.CHAIN: any(len(moves) - moves.count(DRAW) > 1 for moves in taps),
        Tip.PAID_RECYCLE: board.can_draw and not board.stock and not recycle_is_free(board),
        Tip.EMPTY_COLUMN: not all(board.up) and not game.can_finish,
        Tip.MORE: game.moves >= _SETTLED_IN,
    }
    return Tip(sum(tip for tip, now in moments.items() if now))
