"""Every word that the page shows or speaks by itself, in the present reader's language."""

from __future__ import annotations

from bot.table.replies import Json
from engine.cards import DECK
from engine.rules import Difficulty
from engine.scoring import VEGAS_STAKE
from renderer.figures import difficulty
from renderer.words import card_in_words, dollars, reader, say, say_n


class _ForThePage(dict[str, str]):
    """Fields that stay in their braces, for the page to fill in."""

    def __init__(self, *names: str) -> None:
        super().__init__({name: f"{{{name}}}" for name in names})


def page_words() -> Json:
    return {
        "language": reader().language,
        "cards": {card.code: card_in_words(card) for card in DECK},
        "texts": _controls() | _notes() | _new_game() | _help() | _for_screen_readers(),
    }


def _controls() -> dict[str, str]:
    return {
        "title": say("Klondike"),
        "score": say("Score"),
        "moves": say("Moves"),
        "time": say("Time"),
        "undo": say("Undo"),
        "redo": say("Redo"),
        "hint": say("Hint"),
        # Translators: A small button that opens the choice of a new game. Keep it very short.
        "new": say("New"),
        "more": say("More"),
        # Translators: A button that makes the moves of the hint that is showing.
        "playHint": say("Play the hint"),
        "next": say("Next playable"),
        # Translators: A button that shows the coach's options, each with its chance of winning.
        "odds": say("Odds and reasons"),
        "chances": say("Your chance of winning, on the cards you have seen:"),
        "complete": say("Auto-complete"),
        "restart": say("Restart"),
        "resign": say("Resign"),
        "resignQuestion": say("Resign this game?"),
        "resignYes": say("Yes, resign"),
        "playOn": say("Play on"),
        "check": say("Can I still win?"),
        "rewind": say("Rewind"),
        "countsAsHelp": say("“Can I still win?” and Rewind count as help, as Hint does."),
        "games": say("Other game"),
        "help": say("Help"),
        "close": say("Close"),
        "result": say("Result"),
        "reviewInChat": say("/solitaire review in Discord looks back on this game."),
    }


def _notes() -> dict[str, str]:
    return {
        "needsScript": say("The table needs JavaScript. You can play in Discord without it."),
        "offline": say("No connection. Trying again…"),
        "online": say("Connected again."),
        "working": say("One moment…"),
        "welcome": say("Drag a card, or tap it and then its place. A double tap sends it home."),
        "stuck": say("Stuck: no move gets any further from here."),
        "overtaken": say("A card went home by itself, so your next move was not made."),
        "linkUsed": say("That link no longer works, but this browser still had your table open."),
    }


def _new_game() -> dict[str, str]:
    return {
        "newGame": say("New game"),
        "daily": say("Play today's deal"),
        "dailyAbout": say("One attempt, and the clock runs even while you are away."),
        # Translators: A heading for the choice between Draw 1 and Draw 3.
        "drawChoice": say("Cards at a time"),
        "draw1": say("Draw {cards}", cards=1),
        "draw3": say("Draw {cards}", cards=3),
        "scoringChoice": say("Scoring"),
        "standard": say("Standard"),
        "vegas": say("Vegas"),
        "passesChoice": say("Trips through the stock"),
        "passes0": say("Unlimited"),
        "passes3": say_n("{n} pass", "{n} passes", 3),
        "passes1": say_n("{n} pass", "{n} passes", 1),
        "dealsChoice": say("Kind of deal"),
        "fair": say("Fair"),
        **{grade.value: difficulty(grade) for grade in Difficulty},
        "any": say("Any deal"),
        "dealNumber": say("Deal number (optional)"),
        "deal": say("New deal"),
        "dealVegas": say("New deal ({stake})", stake=dollars(VEGAS_STAKE)),
    }


def _help() -> dict[str, str]:
    return {
        "goal": say(
            "Get every card home, Ace to King. Columns build down in alternating colours; "
            "turning up their face-down cards matters most."
        ),
        "seenAbout": say(
            "The row of small cards is the stock as far as you have seen it. "
            "Drawing reaches the white ones, and those with a gold bar in this pass."
        ),
        "settingsInChat": say("/solitaire settings in Discord sets your theme, hand and autoplay."),
        "keys": say("Keyboard"),
        # Translators: The name of a key, as your keyboards print it.
        "enter": say("Enter"),
        # Translators: The name of a key, as your keyboards print it.
        "escape": say("Esc"),
        "keyArrows": say("Go from pile to pile"),
        "keyEnter": say("Pick up, put down, or twice to send home"),
        "keyColumns": say("Choose that column"),
        "keyWaste": say("Choose the waste"),
        "keyHome": say("Send the card home"),
        "keyDraw": say("Draw"),
        "keyCancel": say("Cancel"),
    }


def _for_screen_readers() -> dict[str, str]:
    """Counts come after a colon, so that the page needs no plural forms."""
    column = _ForThePage("column", "cards", "count")
    card, count = _ForThePage("card"), _ForThePage("count", "action")
    return {
        "board": say("Card table. Arrow keys go from pile to pile; Enter picks up and puts down."),
        "column": say("Column {column}: {cards}.", **column),
        "columnWithDown": say("Column {column}: {cards}. Face down: {count}.", **column),
        "columnEmpty": say("Column {column}: empty.", **column),
        # Translators: {action} is what pressing the stock does, such as Draw or Recycle.
        "stock": say("Stock. Cards left: {count}. {action}.", **count),
        "stockSpent": say("Stock: nothing more to draw."),
        "waste": say("Waste: {cards}.", **column),
        "wasteEmpty": say("Waste: empty."),
        "home": say("Foundation: {card}.", **card),
        "homeEmpty": say("Empty foundation, for the {card}.", **card),
        "unseen": say("unseen card"),
        "seenStock": say("Stock cards that you have seen, in drawing order"),
        "seenNow": say("{card}, in this pass", **card),
        "seenLater": say("{card}, after a recycle", **card),
        "seenNever": say("{card}, out of reach", **card),
        "pickedUp": say("Picked up {cards}. Choose where it goes.", **column),
        "putBack": say("Put back."),
        "turnedUp": say("Turned up {card}.", **card),
        "nothingThere": say("That pile is empty."),
    }
