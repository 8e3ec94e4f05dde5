"""A reply as the JSON that `page/types.js` describes. It is made from knowledge alone."""

from __future__ import annotations

from dataclasses import asdict, replace
from functools import cache

from bot.domain.actions import NextPlayable, Pointer
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Options, Player
from bot.presenters import facts, forecasts, labels
from bot.table.replies import Json, Reply
from bot.table.settings import values_json
from engine import Board
from engine.knowledge import Knowledge, PartlySeen
from engine.language import number, reader, reading_as, say, tell
from engine.language.figures import score
from engine.messages import Message
from engine.moves import DRAW
from engine.play.advice import Option
from engine.play.narration import tap_name
from engine.play.offers import LONGEST_CHAIN, is_stuck
from engine.stock import recycle_points
from renderer.board.seen_stock import packets
from renderer.canvas.palette import css_colours
from renderer.looks import Look, Theme

_COLOURS = (
    *("felt", "tray", "shade", "faint", "chalk", "paper", "gold", "hint", "selected", "mistake"),
    *("clubs", "diamonds", "hearts", "spades"),
)


def reply_json(reply: Reply) -> Json:
    film, board = reply.finish, reply.game.knowledge.imagined()
    return {
        "game": _game(reply.game, board),
        "look": _look(reply.player),
        "settings": values_json(reply.player),
        "options": _options(reply.player.options),
        "note": " ".join(map(tell, reply.notes)),
        "spoken": _spoken(*reply.notes),
        "refused": reply.refused,
        "stale": reply.stale,
        "question": reply.question and asdict(reply.question),
        "pointer": reply.pointer and _pointer(reply.pointer, reply.game, board),
        "finish": film and list(map(position_json, film.positions)),
        "review": reply.review,
        "lesson": reply.lesson,
    }


def without_bold(text: str) -> str:
    """The page shows every text as it is, so it would show a presenter's marks."""
    return text.replace("**", "")


def _game(game: GameView, board: Board) -> Json:
    knowledge = game.knowledge
    return felt_json(knowledge, board, ranked=game.kind.ranked) | {
        "id": game.id,
        "revision": game.revision,
        "lastTap": list(map(str, game.last_tap)),
        "facts": facts.about(game, short_date=True),
        "score": score(game.score, game.rules.scoring),
        "moves": game.moves,
        "seconds": game.seconds,
        "timedWhileAway": game.kind.timed_while_away,
        "hasHelp": game.kind is not Kind.RACE,
        "ranked": game.kind.ranked,
        "asksBeforeResigning": game.kind.closes,
        "canRedo": game.can_redo,
        "canFinish": game.can_finish,
        "stuck": not game.outcome and is_stuck(board, knowledge.seen, game.brought_down),
        "outcome": game.outcome,
    }


def felt_json(knowledge: Knowledge, board: Board, *, ranked: bool) -> Json:
    """All that is drawn on the felt. `board` is imagined from `knowledge`."""
    waste, stock = packets(knowledge)
    draw = tap_name(board, [DRAW], ranked=ranked) if board.can_draw else None
    return {
        "position": position_json(knowledge),
        "reach": [int(each.reach) for packet in (*waste, *stock) for each in packet],
        "drawLabel": tell(draw) if draw else say(labels.DRAW),
        "recycleCost": _recycle_cost(board, ranked=ranked) if board.can_draw else "",
    }


def _recycle_cost(board: Board, *, ranked: bool) -> str:
    if ranked:
        return facts.moves(1)
    points = recycle_points(board)
    return number(-points) if points else ""


def _spoken(*messages: Message) -> str:
    with reading_as(replace(reader(), cards_in_words=True)):
        return " ".join(map(tell, messages))


def _pointer(pointer: Pointer, game: GameView, board: Board) -> Json:
    def option(advised: Option, figure: str) -> Json:
        name = tap_name(board, advised.moves, LONGEST_CHAIN, ranked=game.kind.ranked)
        return {
            "odds": figure,
            "name": tell(name),
            "reason": tell(advised.reason),
            "spoken": f"{_spoken(name)}. {_spoken(advised.reason)}",
        }

    figures = forecasts.figures([each.forecast for each in pointer.options], game.moves)
    return {
        "moves": list(map(str, pointer.moves)),
        "drawsOn": isinstance(pointer.press, NextPlayable),
        "options": list(map(option, pointer.options, figures)),
        "heading": forecasts.heading(game.goal),
        "lost": pointer.lost,
        "rewind": pointer.rewind,
    }


def position_json(knowledge: Knowledge) -> Json:
    return {
        "draw": knowledge.rules.draw,
        "recycles": knowledge.recycles_left,
        "down": list(map(_codes, knowledge.down)),
        "up": list(map(_codes, knowledge.up)),
        "stock": _codes(knowledge.stock),
        "waste": _codes(knowledge.waste),
        "home": knowledge.home,
    }


def _codes(pile: PartlySeen) -> list[str | None]:
    return [card.code if card else None for card in pile]


def _look(player: Player) -> Json:
    theme = Theme(player.theme)
    return {
        "sheet": f"cards/{sheet_name(theme, player.four_colour)}",
        "colours": _colours(theme, player.four_colour),
        "leftHanded": player.left_handed,
        "seenStock": player.seen_stock,
    }


def sheet_name(theme: Theme, four_colour: bool) -> str:
    return f"{theme}-{4 if four_colour else 2}.png"


@cache
def _colours(theme: Theme, four_colour: bool) -> dict[str, str]:
    colours = css_colours(Look(theme, four_colour))
    return {name: colours[name] for name in _COLOURS}


def _options(options: Options) -> Json:
    """As the fields of `commands.DealCommand`."""
    rules = options.rules
    deals = options.difficulty or ("fair" if options.winnable else "any")
    return {"draw": rules.draw, "passes": rules.passes, "scoring": rules.scoring, "deals": deals}
