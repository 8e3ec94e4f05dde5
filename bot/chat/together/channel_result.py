"""The end of a channel's game: who played, the best move, and what it did to the level."""

from __future__ import annotations

from itertools import accumulate

from bot.chat import wording
from bot.chat.game.board import heading
from bot.chat.game.ranking import line_name
from bot.chat.game.routes import Review
from bot.chat.request import Request
from bot.chat.screen import Button, Screen, Style
from bot.chat.together.routes import NextTogether
from bot.domain.actions import Result
from bot.domain.channels import Hand
from bot.domain.game_view import GameView
from bot.domain.ladder import level_at
from bot.presenters import facts, labels, levels
from bot.services.together import best_move
from bot.services.together.channel_games import Company
from engine.language import number, say, say_n
from renderer.requests import BoardPicture

_ROOM_FOR_NAMES = 1200
"""Characters, of a message's 2,000."""


async def screen(request: Request, result: Result, company: Company) -> Screen:
    game = result.game
    if game.won:
        title = "🎉 " + say("**You won it together!**")
    else:
        title = f"**{say('Game over')}** · {facts.cards_home(game.knowledge.cards_home)}"
    lines = [
        heading("", game),
        title,
        _credits(company),
        await _best_move(request, game, company),
        _level(game),
    ]
    if (run := company.channel.run) and game.won and result.player.game_id == game.id:
        lines.append(say_n("🔥 {n} win in a row", "🔥 {n} wins in a row", run))
    buttons = [
        Button(say("Next deal"), NextTogether(), Style.BLUE),
        Button(say(labels.REVIEW), Review(game.id)),
    ]
    picture = BoardPicture(game.knowledge, banner=levels.banner(game))
    return Screen(
        "\n".join(filter(None, lines)), [buttons], picture, private=False, shows_game=True
    )


def name_of(company: Company, hand: Hand | None) -> str:
    name = company.names.get(hand.player_id) if hand else None
    return wording.name(name) if name else say(labels.SOMEBODY)


def _credits(company: Company) -> str:
    """Everyone who moved, with how often."""
    movers = sorted((hand for hand in company.hands if hand.taps), key=lambda hand: -len(hand.taps))
    credits = [f"{name_of(company, hand)} ({number(len(hand.taps))})" for hand in movers]
    lengths = accumulate(len(credit) + 2 for credit in credits)
    fitting = sum(length <= _ROOM_FOR_NAMES for length in lengths)
    text = say("👥 Played by: {names}", names=", ".join(credits[:fitting])) if credits else ""
    if more := len(credits) - fitting:
        text += " " + say_n("…and {n} more.", "…and {n} more.", more)
    return text


async def _best_move(request: Request, game: GameView, company: Company) -> str:
    best = await best_move.find(request.app, game.id, request.visitor.id)
    if best is None:
        return ""
    pick = say(
        "⭐ The coach's pick is move {number}, by **{name}**: {move}",
        number=best.moves_before + len(best.option.moves),
        name=name_of(
            company, next((hand for hand in company.hands if best.tap in hand.taps), None)
        ),
        move=line_name(game, best.knowledge, best.option.moves),
    )
    return f"{pick}\n-# {wording.told(best.option.reason)}"


def _level(game: GameView) -> str:
    change = game.level_change
    if change and change.is_promotion:
        return say("🎊 **This channel has reached level {level}!**", level=level_at(change.after))
    return levels.change_line(change) if change else ""
