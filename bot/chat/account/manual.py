"""The pages of `/solitaire help`."""

from bot.chat import buttons
from bot.chat.account.routes import OpenHelp, Topic
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, chosen_if

PAGES = {
    "playing": """
**Playing**
`/solitaire play` brings your game here, or deals one. You have the same game in every server \
and DM, and it is saved after every move.
- **Move buttons** such as `7♥ → 8♠` each make one move. Rarer moves are in the menu below them.
- **Draw** turns the stock. **Skip** draws until a card can be played.
- **Undo** takes back one tap, as often as you like.
- **Hint** turns one button green. Keep following it and you win, if the game can still be won.
- **More** has Redo, Restart, Resign, “Can I still win?” and Rewind.
- Safe cards go home by themselves, and **Auto-complete** appears once it can finish for you.

`/solitaire new` chooses the rules. `/solitaire settings` has themes, pile buttons and a text \
board. After a game, try `review`, `replay` and `challenge`.""",
    "rules": """
**Rules**
Get all 52 cards home: four foundations, one a suit, each built from Ace to King.
- The seven **columns** build down in alternating colours: a red 7 on a black 8.
- Any face-up card can move, and carries the cards on it.
- An uncovered card turns up by itself.
- Only a **King** can fill an empty column.
- **Draw** turns 1 or 3 cards from the stock to the waste. Only the waste's top card can be played.
- When the stock runs out, **Recycle** turns the waste over in the same order. A game may allow \
only 3 passes through the stock, or 1.
- A foundation's top card can come back down to a column.

**Stuck** means that no move gets any further. **Cannot be won** means that the solver has proved \
it. Neither ends the game: you can always undo.""",
    "scoring": """
**Standard scoring**
- Card home: +10
- Waste to a column: +5
- Card turned up: +5
- Card brought back down: -15
- Recycle: -100 at draw 1. At draw 3 the first three are free, then -20
- Your score never falls below 0
- A win adds 700,000 ÷ your seconds (counted as at least 30)

Outside the daily, a pause adds at most 2 minutes to the clock.

**Vegas scoring**
A deal costs $52, and each card home pays $5. Your bankroll pays at the deal, and collects when \
the game ends. The casino game is 1 pass at draw 1, or 3 passes at draw 3.

Best times and scores need a deal that the bot chose, won without help.""",
    "typing": """
**Typing moves** with `/solitaire move`
- A card and where it goes: `7h 8s`, `7h 3` (column 3), `10d home`, `seven of hearts to 3`
- A card alone goes to its best place, home first: `as`
- Piles: `w 3` (waste to column 3), `3 5`, `3 f` (to its foundation)
- Draws: `d`, or `d3` for three
- Several at once: `d, w 3, as`

Capitals do not matter. A list of up to 500 moves is made whole or not at all, and one Undo takes \
it back.""",
    "strategy": """
**Strategy**
- Turn up cards before anything else, starting with the deepest column.
- Empty a column only when a King is waiting. Choose the King whose Queen is on the table.
- Aces and 2s can always go home. A higher card may be needed to hold one of the other colour.
- Play a waste card when it lets you turn something up. It will come round again otherwise.
- At draw 3, each card you take shifts the ones after it on the next pass. Go round once to look.
- If you are blocked, try splitting a run or bringing a card down from home.

`/solitaire review` shows the move that lost a game.""",
    "daily": """
**The daily**
`/solitaire daily` is one winnable deal for everyone, new at 00:00 UTC. It gets harder through \
the week, and is draw 3 at the weekend.
- One attempt, which only you can see. Undo and Restart are allowed, but the clock never stops.
- Finish within an hour of the day's end.
- Wins without help rank first, then by score, then moves. Hint, “Can I still win?” and Rewind \
are help.
- **Par** is the shortest win that the solver found.

See `/solitaire leaderboard` and `stats`. `/solitaire privacy` hides or deletes your data.""",
}


@handles(OpenHelp)
async def turn_to(request: Request, route: OpenHelp) -> Screen:
    return await show(request, route.topic)


async def show(request: Request, topic: Topic = Topic.PLAYING) -> Screen:
    await request.viewer()
    tabs = [Button(t.title(), OpenHelp(t), chosen_if(t is topic)) for t in Topic]
    return Screen(PAGES[topic].strip(), [tabs[:3], tabs[3:], [buttons.play_own_game()]])
