"""Choosing the next deal's rules with buttons. Nothing is stored until it is dealt."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.routes import ChooseRules, DealCasino, DealWith, fields_of
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, chosen_if
from bot.domain.records import Options
from bot.presenters import labels
from engine import Rules, Scoring
from engine.language import dollars, say, say_n
from engine.rules import DRAWS, PASSES, Difficulty
from engine.scoring import VEGAS_STAKE

_CASINO_GAMES = (Rules(3, 3, Scoring.VEGAS), Rules(1, 1, Scoring.VEGAS))


@handles(ChooseRules)
async def choose(request: Request, route: ChooseRules) -> Screen:
    await request.viewer()
    return screen(route.options, hidden=route.hidden, fresh=route.slot == "open")


def opener(options: Options, *, hidden: bool) -> Button:
    return Button(say("Change rules"), ChooseRules(*fields_of(options), "open", hidden))


def screen(options: Options, *, hidden: bool, fresh: bool) -> Screen:
    """`hidden` keeps the game that is dealt private, as the one that the player came from was."""
    rules = options.rules

    def choice(label: str, slot: str, chosen: Options) -> Button:
        route = ChooseRules(*fields_of(chosen), slot, hidden)
        return Button(label, route, chosen_if(chosen == options))

    def draw(cards: int) -> Button:
        chosen = replace(options, rules=replace(rules, draw=cards))
        return choice(labels.draw_choice(cards), "draw", chosen)

    def scoring(label: str, kind: Scoring) -> Button:
        return choice(label, "scoring", replace(options, rules=replace(rules, scoring=kind)))

    def passes(count: int) -> Button:
        label = labels.passes_choice(count) if count else say("Unlimited passes")
        return choice(label, "passes", replace(options, rules=replace(rules, passes=count)))

    def deals(label: str, grade: Difficulty | None, *, winnable: bool = True) -> Button:
        return choice(label, "deals", replace(options, winnable=winnable, difficulty=grade))

    def casino(game: Rules) -> Button:
        label = say_n(
            # Translators: A button that deals a Vegas game at once, and takes its stake.
            "Casino: draw {draw}, {n} pass ({stake})",
            "Casino: draw {draw}, {n} passes ({stake})",
            game.passes,
            draw=game.draw,
            stake=dollars(VEGAS_STAKE),
        )
        return Button(label, DealCasino(*fields_of(replace(options, rules=game)), hidden=hidden))

    rows = [
        [
            *map(draw, DRAWS),
            scoring(say(labels.STANDARD), Scoring.STANDARD),
            scoring(say(labels.VEGAS), Scoring.VEGAS),
        ],
        list(map(passes, PASSES)),
        [
            deals(say(labels.FAIR_DEAL) if rules.passes else say(labels.MY_LEVEL), None),
            *(deals(wording.difficulty(grade), grade) for grade in Difficulty),
            deals(say(labels.ANY_DEAL), None, winnable=False),
        ],
        [
            Button(
                labels.new_deal(options.rules.scoring),
                DealWith(*fields_of(options), hidden=hidden),
                Style.GREEN,
            )
        ],
        list(map(casino, _CASINO_GAMES)),
    ]
    text = say(
        "**Rules for your next deal**\n"
        "-# Draw 3 turns three cards at a time, and is harder.\n"
        "-# Vegas plays for pretend dollars: $52 a deal, and $5 for each card home.\n"
        "-# A pass is one trip through the stock."
    )
    if rules.passes:
        kinds = say(
            "Fair, Easy, Medium and Hard deals can all be won. Any deal is a plain shuffle."
        )
    else:
        kinds = say(
            "Only My level counts for your level. Easy is levels 1 and 2, Medium 3 to 6, and Hard "
            "7 to 10. Any deal is a plain shuffle."
        )
    return Screen(f"{text}\n-# {kinds}", rows, fresh=fresh)
