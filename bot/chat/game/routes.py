"""The routes of boards, results and new deals."""

from enum import StrEnum

from bot.chat.routing import Route
from bot.domain.records import Options
from engine import Rules, Scoring
from engine.moves import Line
from engine.rules import Difficulty


class Verb(StrEnum):
    DRAW = "draw"
    NEXT_PLAYABLE = "next"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    FINISH = "finish"
    RESIGN = "resign"
    REVIEW = "review"
    HINT = "hint"
    CHECK = "check"
    REWIND = "rewind"
    NEW = "new"
    RULES = "rules"
    SHOW = "show"
    MORE = "more"
    SWITCH = "switch"
    SETTINGS = "settings"
    HELP = "help"
    TABLE = "table"


class OnBoard(Route):
    """A press on a board, which showed this game at this revision."""

    game: int
    revision: int


class Control(OnBoard, pattern="board:{game}:{revision}:{verb}:{confirmed}"):
    verb: Verb
    confirmed: bool = False


class Tap(OnBoard, pattern="board:{game}:{revision}:tap:{moves}"):
    moves: Line


class TapPile(OnBoard, pattern="board:{game}:{revision}:piles:{piles}"):
    piles: str
    """The code of the pile tapped, after that of the selected one if there is one."""


class ExactTap(OnBoard, pattern="board:{game}:{revision}:move:{moves}"):
    """As `Tap`, but the stock never turns by itself after it."""

    moves: Line


class OpenGame(Route, pattern="play"):
    pass


class Resume(Route, pattern="resume:{game}"):
    game: int


class DealAgain(Route, pattern="ended:{game}:new"):
    game: int


class Review(Route, pattern="ended:{game}:review"):
    game: int


class ReviewMoment(Route, pattern="ended:{game}:moment:{moves}"):
    game: int
    moves: int
    """How many lead to the position."""


class ReviewQuestion(Route, pattern="ended:{game}:ask:{moves}"):
    """As `ReviewMoment`, but it asks for a better move before it tells one."""

    game: int
    moves: int


class RetrySlip(Route, pattern="slip:{game}:{moves}"):
    """Opens a review's question in a message of its own, as stats may be public."""

    game: int
    moves: int


class ReviewTry(Route, pattern="ended:{game}:answer:{moves}:{tried}"):
    game: int
    moves: int
    tried: Line


class ReviewOverview(Route, pattern="ended:{game}:overview:{moves}"):
    game: int
    moves: int
    """Those of the moment that the player is coming back from."""


class ShowReplay(Route, pattern="ended:{game}:show:{revision}"):
    game: int
    revision: int


class Replay(Route, pattern="ended:{game}:replay:{solved}"):
    game: int
    solved: bool = False


class TryFrom(Route, pattern="ended:{game}:try:{moves}"):
    game: int
    moves: int


_OPTIONS = "{draw}:{passes}:{scoring}:{winnable}:{difficulty}:{private}"


class WithOptions(Route):
    draw: int
    passes: int
    scoring: Scoring
    winnable: bool
    difficulty: Difficulty | None
    private: bool

    @property
    def options(self) -> Options:
        rules = Rules(self.draw, self.passes, self.scoring)
        return Options(rules, self.winnable, self.difficulty, self.private)


def fields_of(options: Options) -> tuple[int, int, Scoring, bool, Difficulty | None, bool]:
    """The first arguments of any route `WithOptions`."""
    rules = options.rules
    return (
        rules.draw,
        rules.passes,
        rules.scoring,
        options.winnable,
        options.difficulty,
        options.private,
    )


class DealWith(WithOptions, pattern=f"deal:{{give_up}}:{{number}}:{_OPTIONS}:{{hidden}}"):
    give_up: int | None = None
    """The game that the player has agreed to give up."""
    number: int | None = None
    hidden: bool = False
    """Whether this one game is private, whatever the options say."""
    level: int | None = None


class DealAtLevel(DealWith, pattern=f"level:{{level}}:{{give_up}}:{_OPTIONS}:{{hidden}}"):
    pass


class DealCasino(DealWith, pattern=f"casino:{_OPTIONS}:{{hidden}}"):
    """Has an id of its own, as it may stand beside a New deal button with the same rules."""


class ChooseRules(WithOptions, pattern=f"rules:{{slot}}:{_OPTIONS}:{{hidden}}"):
    slot: str = ""
    """Only keeps apart the ids of buttons that choose the same options."""
    hidden: bool = False
