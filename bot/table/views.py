"""A reply as the JSON that `page/types.js` describes. It is made from knowledge alone."""

from __future__ import annotations

from dataclasses import asdict, replace
from functools import cache

from bot.domain.actions import NextPlayable, Pointer
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Options, Player
from bot.presenters import facts, forecasts, labels, results
from bot.services.game.aftermath import Aftermath
from bot.table.replies import Json, Reply
from engine import Board
from engine.knowledge import Knowledge, PartlySeen
from engine.language import number, reader, reading_as, say, tell
from engine.language.figures import clock, score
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
        "options": _options(reply.player.options),
        "note": " ".join(map(tell, reply.notes)),
        "spoken": _spoken(*reply.notes),
        "refused": reply.refused,
        "stale": reply.stale,
        "question": reply.question and asdict(reply.question),
        "pointer": reply.pointer and _pointer(reply.pointer, reply.game, board),
        "finish": film and list(map(position_json, film.positions)),
    }


def result_json(game: GameView, after: Aftermath) -> Json:
    end = results.ending(game, after)
    lines = [
        end.summary,
        end.level,
        end.level_note,
        end.points,
        end.closing,
        *end.running_totals,
        end.achievements,
    ]
    points = say(labels.SCORE), score(game.score, game.rules.scoring)
    moves = say("Moves"), number(game.moves)
    time = say(labels.TIME), clock(game.seconds)
    return {
        "title": end.title,
        "place": end.place or end.new_level,
        "figures": [moves, points, time] if game.kind.ranked else [points, moves, time],
        "lines": [without_bold(line) for line in lines if line],
    }


def without_bold(text: str) -> str:
    """The page shows every text as it is, so it would show a presenter's marks."""
    return text.replace("**", "")


def _game(game: GameView, board: Board) -> Json:
    knowledge = game.knowledge
    waste, stock = packets(knowledge)
    draw = tap_name(board, [DRAW], ranked=game.kind.ranked) if board.can_draw else None
    return {
        "id": game.id,
        "revision": game.revision,
        "position": position_json(knowledge),
        "lastTap": list(map(str, game.last_tap)),
        "reach": [int(each.reach) for packet in (*waste, *stock) for each in packet],
        "drawLabel": tell(draw) if draw else say(labels.DRAW),
        "recycleCost": _recycle_cost(game, board) if board.can_draw else "",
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


def _recycle_cost(game: GameView, board: Board) -> str:
    if game.kind.ranked:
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
