"""The buttons and short notes that chat and the table share. Word one with `say`."""

from engine import Scoring
from engine.language import dollars, say, say_n
from engine.messages import later
from engine.scoring import VEGAS_STAKE

DRAW = later("Draw")
# Translators: A button that draws until a card can be played. Keep it short.
NEXT_PLAYABLE = later("Next playable")
UNDO = later("Undo")
REDO = later("Redo")
HINT = later("Hint")
MORE = later("More")
AUTO_COMPLETE = later("Auto-complete")
RESTART = later("Restart")
RESIGN = later("Resign")
CAN_I_WIN = later("Can I still win?")
# Translators: A button that goes back to the last position that could be won.
REWIND = later("Rewind")
OTHER_GAME = later("Other game")
HELP = later("Help")
BACK = later("Back")
CANCEL = later("Cancel")
PLAY_ON = later("Play on")
PLAY_DAILY = later("Play today's deal")
KEEP_PLAYING = later("Keep playing")
GIVE_UP_AND_DEAL = later("Give it up and deal")
FINISH_YESTERDAYS = later("Finish yesterday's")
START_TODAYS = later("Start today's")
# Translators: A button that gives a link to the card table in the browser.
IN_BROWSER = later("In browser")
MY_BOARD = later("My board")
REVIEW = later("Review")
REMATCH = later("Rematch")

# Translators: A noun: several players on the same deal, against one clock.
RACE = later("Race")
# Translators: A game that a whole channel plays on one board.
TOGETHER = later("Together")
# Translators: In place of the name of a player who is hidden.
SOMEBODY = later("Somebody")
SCORE = later("Score")
TIME = later("Time")
SCORING = later("Scoring")
STANDARD = later("Standard")
VEGAS = later("Vegas")
# Translators: A kind of deal: one that a sensible player has a real chance in.
FAIR_DEAL = later("Fair")
# Translators: A kind of deal: one at the player's own level.
MY_LEVEL = later("My level")
ANY_DEAL = later("Any deal")

COUNTS_AS_HELP = later("“Can I still win?” and Rewind count as help, as Hint does.")
STUCK = later("**Stuck:** no move gets any further from here.")
ONE_MOMENT = later("One moment…")
FAULT = later("Something went wrong in the bot. Your game is safe.")


def draw_choice(cards: int) -> str:
    return say("Draw {cards}", cards=cards)


def passes_choice(passes: int) -> str:
    return say_n("{n} pass", "{n} passes", passes)


def new_deal(scoring: Scoring) -> str:
    """A Vegas deal is paid for at once, so its button shows the stake."""
    if scoring is Scoring.VEGAS:
        return say("New deal ({stake})", stake=dollars(VEGAS_STAKE))
    return say("New deal")
