"""Every word that the page shows or speaks by itself, in the present reader's language."""

from __future__ import annotations

from bot.domain.actions import Question
from bot.presenters import labels, questions, reviews, settings
from bot.table.replies import Json
from bot.table.settings import form_json
from bot.table.views import without_bold
from engine import Scoring
from engine.cards import DECK
from engine.language import card_in_words, dollars, reader, say
from engine.language.figures import difficulty
from engine.rules import Difficulty
from engine.scoring import VEGAS_STAKE


class _ForThePage(dict[str, str]):
    """Fields that stay in their braces, for the page to fill in."""

    def __init__(self, *names: str) -> None:
        super().__init__({name: f"{{{name}}}" for name in names})


def page_words() -> Json:
    return {
        "language": reader().language,
        "cards": {card.code: card_in_words(card) for card in DECK},
        "settings": form_json(),
        "texts": _controls()
        | _notes()
        | _afterwards()
        | _new_game()
        | _help()
        | _for_screen_readers(),
    }


def _controls() -> dict[str, str]:
    resign = questions.confirmation(Question.RESIGN)
    return {
        "title": say("Klondike"),
        "score": say(labels.SCORE),
        "moves": say("Moves"),
        "time": say(labels.TIME),
        "undo": say(labels.UNDO),
        "redo": say(labels.REDO),
        "hint": say(labels.HINT),
        # Translators: A small button that deals a new game. Keep it very short.
        "again": say("New"),
        "stake": dollars(VEGAS_STAKE),
        "more": say(labels.MORE),
        # Translators: A button that makes the moves of the hint that is showing.
        "playHint": say("Play the hint"),
        "next": say(labels.NEXT_PLAYABLE),
        # Translators: A button that shows the coach's options, each with its chance of winning.
        "odds": say("Odds and reasons"),
        "complete": say(labels.AUTO_COMPLETE),
        "restart": say(labels.RESTART),
        "resign": say(labels.RESIGN),
        "resignQuestion": resign.text,
        "resignYes": resign.yes,
        "playOn": say(labels.PLAY_ON),
        "check": say(labels.CAN_I_WIN),
        "rewind": say(labels.REWIND),
        "countsAsHelp": say(labels.COUNTS_AS_HELP),
        "games": say(labels.OTHER_GAME),
        "help": say(labels.HELP),
        "close": say("Close"),
        "settings": say(settings.TITLE),
        "colours": say(settings.COLOURS),
        "language": say(settings.LANGUAGE),
        "signOut": say("Sign out"),
        "signedIn": say("This browser is signed in as {name}.", **_ForThePage("name")),
    }


def _afterwards() -> dict[str, str]:
    return {
        "result": say("Result"),
        "review": say(labels.REVIEW),
        "copy": say("Copy to share"),
        "copied": say("Copied"),
        "copyByHand": say("Copy the selected text"),
        "notAllowed": say("The rules do not allow that move."),
        "stepThrough": say(reviews.STEP_THROUGH),
        "showMe": say(reviews.SHOW_ME),
        "overview": say(reviews.OVERVIEW),
        "previousMoment": say(reviews.PREVIOUS),
        "nextMoment": say(reviews.NEXT),
    }


def _notes() -> dict[str, str]:
    return {
        "needsScript": say("The table needs JavaScript. You can play in Discord without it."),
        "offline": say("No connection. Trying again…"),
        "tryingAgain": say("Trying again…"),
        "online": say("Connected again."),
        "working": say(labels.ONE_MOMENT),
        "welcome": say("Drag a card, or tap it and then its place. A double tap sends it home."),
        "stuck": without_bold(say(labels.STUCK)),
        "overtaken": say("A card went home by itself, so your next move was not made."),
        "linkUsed": say("That link no longer works."),
        "signedOut": say("You have signed out. Type /solitaire table in Discord to come back."),
        "unsent": say("The game has moved on, so the moves that were waiting here were not made."),
    }


def _new_game() -> dict[str, str]:
    return {
        "newGame": say("New game"),
        "otherDeals": say("Daily and other deals"),
        "daily": say(labels.PLAY_DAILY),
        "dailyAbout": say("One attempt, and the clock runs even while you are away."),
        # Translators: A heading for the choice between Draw 1 and Draw 3.
        "drawChoice": say("Cards at a time"),
        "draw1": labels.draw_choice(1),
        "draw3": labels.draw_choice(3),
        "scoringChoice": say(labels.SCORING),
        "standard": say(labels.STANDARD),
        "vegas": say(labels.VEGAS),
        "passesChoice": say("Trips through the stock"),
        "passes0": say("Unlimited"),
        "passes3": labels.passes_choice(3),
        "passes1": labels.passes_choice(1),
        "dealsChoice": say("Kind of deal"),
        "fair": say(labels.FAIR_DEAL),
        "myLevel": say(labels.MY_LEVEL),
        "practiseLevel": say("Practise a level (optional)"),
        **{grade.value: difficulty(grade) for grade in Difficulty},
        "any": say(labels.ANY_DEAL),
        "dealNumber": say("Deal number (optional)"),
        "deal": labels.new_deal(Scoring.STANDARD),
        "dealVegas": labels.new_deal(Scoring.VEGAS),
    }


def _help() -> dict[str, str]:
    return {
        "goal": say(
            "Get every card home, Ace to King. Columns build down in alternating colours; "
            "turning up their face-down cards matters most."
        ),
        "seenAbout": say(
            "The small cards are the stock as far as you have seen it. "
            "Drawing reaches the white ones, and those with a gold bar in this pass."
        ),
        "rightClick": say("With a mouse, a right-click sends a card home too."),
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
        "keyDraw": say(labels.DRAW),
        "keyCancel": say(labels.CANCEL),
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
