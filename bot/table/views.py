"""A reply as the JSON that `page/types.js` describes. It is made from knowledge alone."""

from __future__ import annotations

from dataclasses import asdict, replace
from functools import cache

from bot.domain.actions import NextPlayable, Pointer
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Options, Player, Tier
from bot.table.replies import Json, Reply
from engine.advice import Option
from engine.knowledge import Knowledge, PartlySeen
from engine.messages import Message
from engine.moves import DRAW
from engine.narration import tap_name
from engine.offers import LONGEST_CHAIN, is_stuck
from engine.rules import rules_name
from engine.stock import recycle_points
from renderer.figures import difficulty, odds, score
from renderer.looks import Look, Theme
from renderer.palette import css_colours
from renderer.seen_stock import packets
from renderer.words import day_and_month, number, reader, reading_as, say, tell

_COLOURS = (
    *("felt", "tray", "shade", "faint", "chalk", "paper", "gold", "hint", "selected", "mistake"),
    *("clubs", "diamonds", "hearts", "spades"),
)


def reply_json(reply: Reply) -> Json:
    film = reply.finish
    return {
        "game": _game(reply.game),
        "look": _look(reply.player),
        "options": _options(reply.player.options),
        "note": " ".join(map(tell, reply.notes)),
        "spoken": _spoken(*reply.notes),
        "refused": reply.refused,
        "stale": reply.stale,
        "question": reply.question and asdict(reply.question),
        "pointer": reply.pointer and _pointer(reply.pointer, reply.game.knowledge),
        "finish": film and list(map(position_json, film.positions)),
    }


def facts(game: GameView) -> list[str]:
    """What sort of game it is. A narrow header may have no room for the last."""
    found = []
    if game.day:
        found.append(say("Daily {day}", day=day_and_month(game.day)))
    if game.kind is Kind.CHALLENGE:
        found.append(say("Challenge"))
    if game.kind is Kind.PRACTICE:
        found.append(say("Practice"))
    if game.tier is Tier.HELPED:
        found.append(say("Helped"))
    elif game.tier is Tier.RETRIED and game.kind.ranked:
        found.append(say("Retried"))
    found.append(tell(rules_name(game.rules)))
    if game.rules.passes > 1:
        present, passes = game.knowledge.pass_number, game.rules.passes
        # Translators: Which trip through the stock this is, of those that the rules allow.
        found.append(say("Pass {number} of {passes}", number=present, passes=passes))
    if game.difficulty:
        found.append(difficulty(game.difficulty))
    elif game.proved:
        found.append(say("Winnable"))
    if game.par:
        found.append(say("Par {moves}", moves=game.par))
    if game.number:
        found.append(say("Deal {number}", number=str(game.number)))
    return found


def _game(game: GameView) -> Json:
    knowledge = game.knowledge
    waste, stock = packets(knowledge)
    in_play, board = game.outcome is None, knowledge.imagined()
    cost = recycle_points(board) if board.can_draw else 0
    return {
        "id": game.id,
        "revision": game.revision,
        "position": position_json(knowledge),
        "lastTap": list(map(str, game.last_tap)),
        "reach": [int(each.reach) for packet in (*waste, *stock) for each in packet],
        "drawLabel": tell(tap_name(board, [DRAW])),
        "recycleCost": number(-cost) if cost else "",
        "facts": facts(game),
        "score": score(game.total, game.rules.scoring),
        "moves": game.moves,
        "seconds": game.seconds,
        "timedWhileAway": game.kind is Kind.DAILY,
        "ranked": game.kind.ranked,
        "canRedo": game.can_redo,
        "canFinish": game.can_finish,
        "stuck": in_play and is_stuck(board, knowledge.seen, game.brought_down),
        "outcome": game.outcome,
    }


def _spoken(*messages: Message) -> str:
    with reading_as(replace(reader(), cards_in_words=True)):
        return " ".join(map(tell, messages))


def _pointer(pointer: Pointer, knowledge: Knowledge) -> Json:
    def option(advised: Option) -> Json:
        name = tap_name(knowledge.imagined(), advised.moves, LONGEST_CHAIN)
        return {
            "odds": odds(advised.odds),
            "name": tell(name),
            "reason": tell(advised.reason),
            "spoken": f"{_spoken(name)}. {_spoken(advised.reason)}",
        }

    return {
        "moves": list(map(str, pointer.moves)),
        "drawsOn": isinstance(pointer.press, NextPlayable),
        "options": list(map(option, pointer.options)),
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
    """As the fields of `commands.Deal`."""
    rules = options.rules
    deals = options.difficulty or ("fair" if options.winnable else "any")
    return {"draw": rules.draw, "passes": rules.passes, "scoring": rules.scoring, "deals": deals}
