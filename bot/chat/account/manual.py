"""The pages of `/solitaire help`."""

from bot.chat import buttons
from bot.chat.account.routes import OpenHelp, Topic
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, chosen_if
from bot.presenters import ideas, labels
from engine.language import say
from engine.messages import later
from engine.review.lessons import Idea

_TITLES = {
    # Translators: The tabs of the help pages.
    Topic.PLAYING: later("Playing"),
    Topic.RULES: later("Rules"),
    Topic.SCORING: labels.SCORING,
    Topic.TYPING: later("Typing"),
    Topic.STRATEGY: later("Strategy"),
    Topic.LEVELS: later("Levels"),
    Topic.DAILY: later("Daily"),
    Topic.TOGETHER: labels.TOGETHER,
}
_PAGES = {
    Topic.PLAYING: later(
        "**Playing**\n"
        "`/solitaire play` brings your game here, or deals one. You have the same game in every "
        "server and DM, and it is saved after every move.\n"
        "- A **blue button** such as `7♥ → 8♠` makes the moves on its label. Rarer moves are in "
        "the menu below.\n"
        "- **Draw** turns the stock once. **Next playable** draws until a card can be played. "
        "When a button leaves nothing to play, the stock turns by itself.\n"
        "- The row under the stock shows the **cards you have seen**, in order. Drawing can reach "
        "the white ones, and a **Stock** button draws to one and plays it.\n"
        "- **Undo** takes back one tap, as often as you like.\n"
        "- **Hint** gives the best options with their odds, and turns one button green.\n"
        "- **More** has Restart, Resign, “Can I still win?”, Rewind and the rules of the next "
        "deal.\n"
        "- Safe cards go home by themselves, and **Auto-complete** appears once it can finish "
        "for you.\n\n"
        "`/solitaire settings` has colours, pile buttons, a text board and languages. After a "
        "game, try Review, Replay and Challenge."
    ),
    Topic.RULES: later(
        "**Rules**\n"
        "Get all 52 cards home: four foundations, one a suit, each built from Ace to King.\n"
        "- The seven **columns** build down in alternating colours: a red 7 on a black 8.\n"
        "- Any face-up card can move, and carries the cards on it.\n"
        "- An uncovered card turns up by itself.\n"
        "- Only a **King** can fill an empty column.\n"
        "- **Draw** turns 1 or 3 cards from the stock to the waste. Only the waste's top card can "
        "be played.\n"
        "- When the stock runs out, **Recycle** turns the waste over in the same order. A game "
        "may allow only 3 passes through the stock, or 1.\n"
        "- A foundation's top card can come back down to a column.\n\n"
        "**Stuck** means that no move gets any further. **Cannot be won** means that the solver "
        "has proved it. Neither ends the game: you can always undo."
    ),
    Topic.SCORING: later(
        "**Standard scoring**\n"
        "- Card home: +10\n"
        "- Waste to a column: +5\n"
        "- Card turned up: +5\n"
        "- Card brought back down: -15\n"
        "- Recycle: -100 at draw 1. At draw 3 the first three are free, then -20\n"
        "- Your score never falls below 0\n"
        "- A win adds 700,000 ÷ your seconds (counted as at least 30)\n\n"
        "Outside the daily, a pause adds at most 2 minutes to the clock.\n\n"
        "**Vegas scoring**\n"
        "A deal costs $52, and each card home pays $5. Your bankroll pays at the deal, and "
        "collects when the game ends. The casino game is 1 pass at draw 1, or 3 passes at "
        "draw 3.\n\n"
        "Best times and scores need a deal that the bot chose, won without help."
    ),
    # Translators: What stands between backticks must be text that the bot can read as a move.
    Topic.TYPING: later(
        "**Typing moves** with `/solitaire move`\n"
        "- A card and where it goes: `7h 8s`, `7h 3` (column 3), `10d home`, "
        "`seven of hearts to 3`\n"
        "- A card alone goes to its best place, home first: `as`\n"
        "- Piles: `w 3` (waste to column 3), `3 5`, `3 f` (to its foundation)\n"
        "- Draws: `d`, or `d3` for three\n"
        "- Several at once: `d, w 3, as`\n\n"
        "Capitals do not matter. One Undo takes back a whole list. If a step fails on a card "
        "that the list has just turned up, the list stops there."
    ),
    Topic.LEVELS: later(
        "**Levels**\n"
        "You have a level from 1 to 10 at each draw, and new deals follow it. A higher one takes "
        "more skill, never more luck: the coach wins such deals without seeing a hidden card.\n"
        "- A **clean** win raises it, and a run of them raises it quickly.\n"
        "- A **retried** win, where you took back a move that had shown you a new card, holds it. "
        "Clean wins must make up for these before the next level opens.\n"
        "- A loss, a game dealt over after moves, or a game with help lowers it a little.\n"
        "- Dailies, challenges, limited passes and deals that you choose change nothing.\n\n"
        "`/solitaire new` can deal any level for practice, and `/solitaire settings` can keep "
        "your deals easy."
    ),
    Topic.DAILY: later(
        "**The daily**\n"
        "`/solitaire daily` is one deal for everyone, new at 00:00 UTC, that can be won without "
        "seeing a hidden card. It gets harder through the week, and is draw 3 at the weekend.\n"
        "- One attempt, which only you can see. Finish within an hour of the day's end.\n"
        "- **Clean** wins rank first. Next come **retried** ones, where you took back a move that "
        "had shown you a new card, and then **helped** ones. Hint, “Can I still win?” and Rewind "
        "are help.\n"
        "- Within each, the fewest moves win, then the shortest time. A draw is a move, and the "
        "clock never stops.\n"
        "- **Par** is the number of moves that the coach needed, without looking.\n\n"
        "See `/solitaire leaderboard`, `/solitaire stats` and `/solitaire reminder`. "
        "`/solitaire privacy` hides or deletes your data."
    ),
    Topic.TOGETHER: later(
        "**One board for the channel**\n"
        "`/solitaire together` brings it to the bottom of the chat, or deals one. Anyone can "
        "press.\n"
        "- While others are playing, you wait 4 seconds between two moves of your own.\n"
        "- **Undo** takes back your own move while it is the last. The channel has 3 hints a "
        "game.\n"
        "- **More** restarts or gives up. If others have moved, that takes a second player, a "
        "moderator, or a day without a move.\n"
        "- The channel has its own level.\n\n"
        "**A race**\n"
        "`/solitaire race` is for 2 to 10 players, or for you and the coach. Everyone gets the "
        "same deal at the same moment, in private.\n"
        "- The first home wins, and the others then have up to a minute. If nobody is home in 10 "
        "minutes, most cards home wins.\n"
        "- There are no hints, and a typed list cannot go past an unseen card.\n\n"
        "Neither changes your own game, stats or level."
    ),
}


@handles(OpenHelp)
async def turn_to(request: Request, route: OpenHelp) -> Screen:
    return await show(request, route.topic)


async def show(request: Request, topic: Topic = Topic.PLAYING) -> Screen:
    await request.viewer()
    tabs = [Button(say(_TITLES[tab]), OpenHelp(tab), chosen_if(tab is topic)) for tab in Topic]
    page = _strategy() if topic is Topic.STRATEGY else say(_PAGES[topic])
    return Screen(page, [tabs[:4], tabs[4:], [buttons.play()]])


def _strategy() -> str:
    points = [f"- **{ideas.name(idea)}** {ideas.advice(idea)}" for idea in Idea]
    review = say(
        "`/solitaire review` tells your mistakes from bad luck, and names the idea missed."
    )
    return "\n".join([f"**{say(_TITLES[Topic.STRATEGY])}**", *points, "", review])
